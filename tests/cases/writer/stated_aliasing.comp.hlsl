// SPIR-V has `RestrictPointer` only for variables, and never beside `AliasedPointer`.
//@ target: vulkan1.3
//@ lacks: OpMemberDecorate ... RestrictPointer
//@ has: OpDecorate %alone RestrictPointer
//@ lacks: OpDecorate %alone AliasedPointer
//@ has: OpDecorate %plain AliasedPointer
using Pointer = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 5349> >, uint>;
[[vk::ext_capability(5347)]] [[vk::ext_instruction(120)]] Pointer at(uint64_t address);
[[vk::ext_instruction(61)]] uint load(Pointer p, [[vk::ext_literal]] uint mask, [[vk::ext_literal]] uint align);
struct Holder { [[vk::ext_decorate(5355)]] Pointer pointer; };
RWStructuredBuffer<uint64_t> data;
[numthreads(1, 1, 1)]
void main() {
    Holder holder;
    holder.pointer = at(data[0]);
    [[vk::ext_decorate(5355)]] Pointer alone = holder.pointer;
    Pointer plain = at(data[1]);
    data[2] = load(alone, 2, 4) + load(plain, 2, 4);
}
