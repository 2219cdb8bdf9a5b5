struct Screen { float2 scale; };
[[vk::push_constant]] Screen screen;
Texture2D atlas : register(t0);
SamplerState nearest : register(s1);

float4 vs(float2 position : POSITION, inout float2 uv : TEXCOORD0) : SV_Position {
    return float4(position * screen.scale, 0, 1);
}

float4 ps(float2 uv : TEXCOORD0) : SV_Target {
    return atlas.Sample(nearest, uv);
}
