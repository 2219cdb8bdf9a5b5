// A colour map is no depth texture for travelling beside a shadow map.
//@ variant: --target-env=wgpu
//@ variant: --target-env=vulkan1.1
//@ 2 --emit=reflection: "is_comparison": true
Texture2D color : register(t0);
Texture2D shadow : register(t1);
SamplerState smooth : register(s0);
SamplerComparisonState nearer : register(s1);
struct Maps { Texture2D a, b; };
Texture2D same(Texture2D map) { return map; }
float4 main(float2 uv : UV) : SV_Target {
    Maps maps = { color, shadow };
    return same(maps.a).Sample(smooth, uv) * same(maps.b).SampleCmpLevelZero(nearer, uv, 0.5);
}
