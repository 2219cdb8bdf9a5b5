//@ expect 0: 0x80000000 -1 0xffffffff
//@ buffer 0: 0x80000000 5 5
//@ expect 1.0: 0 1
#include "../check.hlsli"

[[vk::binding(0)]] RWByteAddressBuffer words;
[numthreads(1, 1, 1)]
void main() {
    float nan = asfloat(LATE(0x7fc00000u)), whole;
    CHECK(float2(saturate(nan), max(nan, 1)), float2(0, 1));
    CHECK(bool3(nan, nan != nan, nan < 1), bool3(true, true, false));
    CHECK(float2(frexp(LATE(-8.0), whole), whole), float2(-0.5, 4));
    CHECK(float2(modf(LATE(-2.5), whole), whole), float2(-0.5, -2));
    CHECK(int3(firstbithigh(LATE(0u)), firstbithigh(LATE(-1)), firstbithigh(LATE(-2))), int3(-1, -1, 0));
    CHECK(uint2(firstbitlow(LATE(1ull << 32)), firstbitlow(LATE(0ull))), uint2(32, 0xffffffff));
    CHECK(f16tof32(LATE(0xabcd3c00u)), 1);
    CHECK(smoothstep(1, 0, LATE(0.25)), 0.84375);
    CHECK(mul(LATE(float2x1(1, 2)), float1x2(3, 4)), float2x2(3, 4, 6, 8));

    // A literal compares as unsigned unless it is negative.
    words.InterlockedMax(0, 1);
    words.InterlockedMin(4, -1);
    words.InterlockedMax(8, 0xffffffff);
    CHECK(firstbithigh(uint64_t2(0xffff, 1ull << 40)), uint2(15, 40));
    CHECK(firstbithigh(int64_t2(2, -1)), uint2(1, ~0u));
    DONE;
}
