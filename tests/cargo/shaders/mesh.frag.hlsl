cbuffer Scene : register(b0) { float4x4 viewProj; float4 ambient; }
Texture2D albedo : register(t0, space2);
SamplerState smooth : register(s1, space2);

struct Push { [[vk::offset(64)]] float4 tint; };
[[vk::push_constant]] Push push;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(smooth, uv) * push.tint + ambient;
}
