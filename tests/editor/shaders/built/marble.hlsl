#include <noise-shaders/noise.hlsli>
#include "table.hlsli"

/// What the application sets.
struct Settings {
    float2 origin;
    float4 tint;
    float2 place(uint2 pixel) { return origin + pixel / 256.0; }
};

namespace veins {
    enum Style { Thin, Wide };
    float shade(float noise) { return sin(noise * GAIN); }
    float shade(float noise, Style style) { return shade(noise) * (style == Wide ? 2 : 1); }
}

ConstantBuffer<Settings> settings : register(b0, space1);
RWTexture2D<float4> marble : register(u2);

[numthreads(8, 8, 1)]
void run(uint2 pixel : SV_DispatchThreadID) {
    Settings own = settings;
    float noise = tiling_noise(own.place(pixel), CELLS * FROM_MANIFEST);
    marble[pixel] = settings.tint * veins::shade(noise, veins::Wide);
}
