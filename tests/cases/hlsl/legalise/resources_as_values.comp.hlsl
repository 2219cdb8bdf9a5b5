//@ texture 0: r32f size=2x1 1.0 2.0
//@ texture 1: r32f size=2x1 10.0 20.0
//@ sampler 2: nearest
//@ buffer 3: 5 6
//@ expect 3: 6 6
//@ image 4: r32ui size=1x1 1
//@ expect 4: 4
//@ expect 1.0: 0 1
#include "../check.hlsli"

Texture2D<float> wood : register(t0);
Texture2D<float> stone : register(t1);
SamplerState nearest : register(s2);
RWStructuredBuffer<uint> numbers : register(u3);
RWTexture2D<uint> tally : register(u4);

struct Material {
    Texture2D<float> map;
    SamplerState filter;
    float scale;
    float at(float u) { return map.SampleLevel(filter, float2(u, 0.5), 0) * scale; }
};
struct Layered : Material { Material top; };
static Material fallback = { stone, nearest, 1 };
static RWStructuredBuffer<uint> alias = numbers;

Material material(bool isWood, float scale) {
    Material m = fallback;
    m.scale = scale;
    if (!isWood) return m;
    m.map = wood;
    return m;
}
void choose(int which, out Texture2D<float> map) {
    switch (which) {
    case 0: map = wood; break;
    default: map = stone;
    }
}
RWStructuredBuffer<uint> buffer() { return alias; }
RWTexture2D<uint> image() { return tally; }
template <typename T> T texel(Texture2D<T> map, int x) { return map[int2(x, 0)]; }
[numthreads(1, 1, 1)]
void main() {
    CHECK(material(true, LATE(3.0)).at(0.75), 6);
    CHECK(material(false, 2).at(0.25), 20);
    Layered layered = { wood, nearest, 1, fallback };
    CHECK(layered.at(0.25) + layered.top.at(0.75), 21);

    Texture2D<float> maps[2];
    float sum = 0;
    [unroll] for (int i = 0; i < 2; i++) choose(i, maps[i]);
    for (int j = 0; j < 2; j++) sum += texel(maps[j], 1);
    CHECK(sum, 22);

    InterlockedAdd(buffer()[0], 1);
    InterlockedAdd(image()[uint2(0, 0)], 3);
    DONE;
}
