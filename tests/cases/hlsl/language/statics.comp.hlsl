//@ expect 1.0: 0 1
#include "../check.hlsli"

static uint seed = verdict[1] + 3;
static uint derived = seed * 2;
static uint untouched;
static const float weights[] = { 0.25, 0.5, 0.25 };
uint advance(uint stride) { static uint cursor = 100; cursor += stride; return cursor; }
uint first(uint value) { static uint kept = value; return kept; }
uint other() { static uint cursor; return ++cursor; }
struct Pool {
    static uint taken;
    static const uint size = 8;
    static const float2 origin;
    static uint take() { return taken++; }
};
uint Pool::taken = 5;
const float2 Pool::origin = float2(1, 2);
[numthreads(1, 1, 1)]
void main() {
    CHECK(uint3(seed, derived, untouched), uint3(3, 6, 0));
    CHECK(weights[LATE(1)], 0.5);
    advance(LATE(1));
    other();
    CHECK(uint2(advance(2), other()), uint2(103, 2));
    for (uint i = 7; i < 9; i++) CHECK(first(i), 7);
    Pool::take();
    CHECK(Pool::take(), 6);
    uint sized[Pool::size];
    CHECK(sizeof(sized), 32);
    CHECK(Pool::origin.y, 2);
    DONE;
}
