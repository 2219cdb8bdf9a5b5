//@ flags: -w
//@ texture 0: r32f size=2x2 levels=2 1.0 2.0 3.0 4.0 100.0
//@ sampler 1: nearest
//@ image 2: rg32f size=2x1 1.0 2.0 3.0 4.0
//@ image 3: r32i size=1x1 -5
//@ expect 2: 1.0 9.0 8.0 10.0
//@ expect 3: 3
//@ expect 1.0: 0 1
#include "../check.hlsli"

Texture2D<float> map : register(t0);
SamplerState nearest : register(s1);
RWTexture2D<float2> pairs : register(u2);
RWTexture2D<int> counts : register(u3);
void twice(inout float2 v) { v *= 2; }
[numthreads(1, 1, 1)]
void main() {
    // Positions are converted, spread and cut like any argument.
    CHECK(float3(map[float2(1.9, 0.2)], map[1], map[uint3(0, 1, 1)]), float3(2, 4, 3));
    CHECK(float2(map.Load(0, int2(0, 1)), map.mips[1][uint2(0, 0)]), float2(3, 100));
    CHECK(map.SampleLevel(nearest, 0.25, 0, 1), 4);
    float3 size;
    map.GetDimensions(1, size.x, size.y, size[2]);
    CHECK(size, float3(1, 1, 2));

    pairs[uint2(0, 0)].y = 9;
    pairs[uint2(1, 0)] += 1;
    twice(pairs[uint2(1, 0)]);
    // The texel's sign decides how it compares.
    float old;
    InterlockedMax(counts[uint2(0, 0)], 3u, old);
    CHECK(old, -5);
    DONE;
}
