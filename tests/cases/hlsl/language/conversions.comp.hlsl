//@ flags: -w
//@ expect 1.0: 0 1
#include "../check.hlsli"

int which(float x) { return 1; }
int which(int x) { return 2; }
int which(uint x) { return 3; }
int which(float3 x) { return 4; }
int wide(double x) { return 1; }
int wide(int x) { return 2; }
struct Mixed { int a; float2 b; bool c; };
[numthreads(1, 1, 1)]
void main() {
    CHECK(int4(which(1.0), which(1), which(1u), which(float3(1, 2, 3))), int4(1, 2, 3, 4));
    CHECK(int2(which(1.0h), wide(1.0f)), int2(1, 1));
    CHECK(int2(which(1l), which(1ul)), int2(2, 3));
    CHECK(LATE(-1) < 1u, false);
    CHECK(LATE(7) / 2 * 1.0, 3);
    CHECK(LATE(7) / 2.0, 3.5);
    CHECK(LATE(true) + LATE(true), 2);
    CHECK((int)LATE(-2.75), -2);
    CHECK((bool2)LATE(float2(0.25, 0)), bool2(true, false));
    CHECK(LATE(-7) % 3, -1);
    CHECK(LATE(-7.5) % 2, -1.5);
    CHECK(LATE(1u) << 33, 2);
    CHECK(LATE(-8) >> 1, -4);
    CHECK(uint64_t(1) << LATE(40), 0x10000000000);
    CHECK((1 << 40) >> 38, 4);
    CHECK(0xffffffff + LATE(1u), 0);
    CHECK(0.1 + LATE(0.0L), 0.1L);

    float2 cut = LATE(float4(1, 2, 3, 4));
    CHECK(cut, float2(1, 2));
    CHECK(LATE(float3(1, 2, 3)) + int2(10, 20), float2(11, 22));
    float3x3 grid = float3x3(LATE(1), 2, 3, 4, 5, 6, 7, 8, 9);
    CHECK((float2x2)grid, float2x2(1, 2, 4, 5));
    CHECK((float4)(int2x2)grid, float4(1, 2, 4, 5));
    CHECK((float2x2)LATE(3), float2x2(3, 3, 3, 3));

    Mixed m = { LATE(float2(1.5, 2.5)), int2(3, 4) };
    CHECK(float4(m.a, m.b, m.c), float4(1, 2.5, 3, 1));
    int flat[4] = (int[4])m;
    CHECK(int4(flat), int4(1, 2, 3, 1));
    float2 pairs[] = { m, 5, { 6 } };
    CHECK(pairs[LATE(2)], float2(5, 6));
    int i = 1;
    i *= LATE(2.5);
    CHECK(i, 2);
    DONE;
}
