//@ expect 1.0: 0 1
#include "../check.hlsli"

[numthreads(1, 1, 1)]
void main() {
    CHECK(fmod(LATE(float4(5.5, -5.5, 5.5, -5.5)), int4(4, 4, -4, -4)), float4(1.5, -1.5, 1.5, -1.5));
    CHECK(fmod(float2(-5.5, 5.5), -4), float2(-1.5, 1.5));
    CHECK(fmod(LATE(-7), 4), -3);
    CHECK(fmod(LATE(float2x2(5, -5, 6, -6)), 4), float2x2(1, -1, 2, -2));
    CHECK(round(LATE(float3(0.5, 1.5, -2.5))), float3(0, 2, -2));
    CHECK(frac(LATE(-0.25)), 0.75);
    int whole;
    CHECK(modf(LATE(-2.5), whole), -0.5);
    CHECK(whole, -2);
    float exponent;
    CHECK(frexp(LATE(12.0), exponent), 0.75);
    CHECK(exponent, 4);
    CHECK(sign(LATE(float2(-3, 0))), int2(-1, 0));
    CHECK(step(1, LATE(float2(0.5, 1))), float2(0, 1));
    CHECK(lerp(0, 10, LATE(0.25)), 2.5);
    CHECK(max(LATE(1), 2.5), 2.5);
    CHECK(min(LATE(-1), 1u), 1);
    CHECK(clamp(LATE(5u), 0, 3), 3);
    CHECK(firstbithigh(LATE(uint2(0, 0x80))), uint2(0xffffffff, 7));
    NEAR(pow(LATE(2), 3), 8);
    DONE;
}
