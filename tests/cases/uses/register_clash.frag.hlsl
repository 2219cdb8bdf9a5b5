// Used resources may not meet through registers of different letters, but for a texture and a
// sampler.
Texture2D map : register(t0);
SamplerState smooth : register(s0);
RWBuffer<float> unused : register(u0);

StructuredBuffer<float> source : register(t1);
RWStructuredBuffer<float> target : register(u1); //~ warning: `source` and `target` are both at binding 1 of set 0
//~ help: write `[[vk::binding(5, 0)]]`

Buffer<float> texels : register(t2);
SamplerState other : register(s2); //~ warning: `texels` and `other` are both at binding 2
//~ help: write `[[vk::binding(6, 0)]]`

cbuffer Stated : register(b3) { float gain; }
[[vk::binding(4)]] Texture2D moved : register(t3);
Texture2D elsewhere : register(t3, space1);

float4 main(float2 uv : UV) : SV_Target {
    target[0] = source[0] + texels[0];
    return map.Sample(smooth, uv) * moved.Sample(other, uv) * elsewhere[uv] * gain;
}
