//@ buffer 0: 2 0 1 2
//@ buffer 1: 2 0
//@ uniform 2: 1 0 0 0 2
//@ expect 0: 2 1 1 2
//@ expect 1: 2 1
//@ expect 1.0: 0 1
#include "../check.hlsli"

enum Color { RED, GREEN, BLUE };
enum class Side : uint { Left = 1, Right = Left + 1 };
enum Wide : uint64_t { FAR = 0x100000000 };
struct Tile { Color color : 2; Side side : 2; Color more[2]; };

[[vk::binding(0)]] RWStructuredBuffer<Color> colors;
[[vk::binding(1)]] RWByteAddressBuffer bytes;
[[vk::binding(2)]] cbuffer Settings { Color tint; Side sides[1]; };
[[vk::constant_id(0)]] const Color chosen = GREEN;

uint kind(Color c) { return 1; }
uint kind(int c) { return 2; }
uint kind(Side c) { return 3; }
struct Source { Color get() { return BLUE; } };
void advance(inout Color c) { c = (Color)(c + 1); }
template<Side S> uint fixed() { return kind(S); }
template<class T> uint named(T t) { return 1; }
template<> uint named(Side t) { return 2; }

uint number(Color c) {
    switch (c) {
    case RED: return 10;
    case GREEN: return 11;
    case BLUE: return 12;
    }
}

[numthreads(1, 1, 1)]
void main() {
    Source source;
    CHECK(kind(source.get()), 1);
    CHECK(kind(colors[0]), 1);
    CHECK(kind(GREEN | BLUE), 1);
    CHECK(kind(GREEN + 1), 2);
    CHECK(kind(tint == GREEN ? RED : BLUE), 1);
    CHECK(kind(chosen), 1);
    CHECK(fixed<Side::Right>(), 3);
    CHECK(named(Side::Left) * 10 + named(1u), 21);
    CHECK(number(colors[0]), 12);
    CHECK(sides[0] == Side::Right, true);
    CHECK((uint)(FAR >> 32), 1);
    CHECK(max(tint, 0) * 0.5, 0.5);

    advance(colors[1]);
    Color loaded = bytes.Load<Color>(0);
    CHECK(loaded, BLUE);
    bytes.Store(4, GREEN);

    Tile tile = { GREEN, Side::Right, RED, BLUE };
    CHECK(kind(tile.color) + kind(tile.side) + kind(tile.more[1]), 5);
    tile.more[0] |= GREEN;
    CHECK((uint)tile.side + tile.more[tile.color] + tile.more[0], 5);
    DONE;
}
