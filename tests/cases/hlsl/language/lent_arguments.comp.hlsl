// A copy that each invocation wrote back would undo what the others wrote.
//@ expect 0: 1 2 3 4 10 11 12 13
//@ expect 1.0: 0 1
#include "../check.hlsli"

struct Tile {
    uint slots[4];
    void put(uint i, uint x) { slots[i] = x; }
    void putNext(uint i) { put(i, i + 1); }
    uint neighbour(uint i) { GroupMemoryBarrierWithGroupSync(); return slots[i ^ 1]; }
};
[[vk::binding(0)]] RWStructuredBuffer<Tile> tiles;
groupshared Tile tile;
groupshared uint rows[2][4];
void fill(out uint row[4], uint i) { row[i] = i + 1; }
void raise(inout Tile t, uint i) { t.slots[i] = i + 10; }

struct Self { int a, b; void set(); };
static Self self;
void Self::set() { a = 5; b = self.a; }
void maybe(bool writes, out int x) { if (writes) x = 1; }

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    tile.putNext(i);
    fill(rows[1], i);
    tiles[0].putNext(i);
    raise(tiles[1], i);
    CHECK(tile.neighbour(i), (i ^ 1) + 1);
    CHECK(rows[1][i ^ 1], (i ^ 1) + 1);

    self.set();
    CHECK(self.b, 5);
    maybe(i > 4, self.a);
    CHECK(self.a, 5);
    DONE;
}
