#include <noise-shaders/noise.hlsli>

/// The colours of the stone.
struct Palette {
    float3 stone;
    float3 vein;
};
ConstantBuffer<Palette> palette : register(b0);

/// The texture to fill.
[[vk::image_format("rgba8")]] RWTexture2D<float4> marble : register(u0);

[numthreads(8, 8, 1)]
void main(uint3 texel : SV_DispatchThreadID) {
    float2 size;
    marble.GetDimensions(size.x, size.y);
    float2 uv = (texel.xy + 0.5) / size;
    float wave = sin(radians(360) * (uv.x + uv.y + 1.4 * turbulence<5>(uv)));
    marble[texel.xy] = float4(lerp(palette.vein, palette.stone, pow(abs(wave), 0.7)), 1);
}
