// An enumerator or a 64-bit constant is one word of a decoration.
//@ has: OpMemberDecorate %Spaced 0 Offset 4$
//@ has: OpMemberDecorate %Spaced 1 Offset 16$
enum Decoration { OFFSET = 35 };
enum Place { NEAR = 4 };
static const uint64_t FAR = 16;

struct Spaced {
    [[vk::ext_decorate(OFFSET, NEAR)]] uint near;
    [[vk::ext_decorate(OFFSET, FAR)]] uint far;
};
RWStructuredBuffer<Spaced> items;

[numthreads(1, 1, 1)]
void main() { items[0].far = items[0].near; }
