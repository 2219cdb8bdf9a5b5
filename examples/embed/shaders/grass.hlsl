cbuffer Frame : register(b0) {
    float4x4 worldToClip;
    float3 eye;
    float seconds;
};
Texture2D<float2> wind : register(t1);
SamplerState smoothly : register(s2);
RWTexture2D<float2> nextWind : register(u3);

struct Root {
    float3 position : POSITION;
};

struct Density {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

struct Blade {
    float4 clip : SV_Position;
    float height : HEIGHT;
};

Root place(float3 position : POSITION, float3 tile : TILE) {
    Root root = { position + tile };
    return root;
}

Density thin(InputPatch<Root, 3> ground) {
    return (Density)clamp(100 / distance(eye, ground[0].position), 1, 16);
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("point")]
[outputcontrolpoints(3)]
[patchconstantfunc("thin")]
Root divide(InputPatch<Root, 3> ground, uint i : SV_OutputControlPointID) {
    return ground[i];
}

[domain("tri")]
Root sow(Density density, float3 weights : SV_DomainLocation, const OutputPatch<Root, 3> ground) {
    Root root = { mul(weights, float3x3(ground[0].position, ground[1].position, ground[2].position)) };
    return root;
}

[maxvertexcount(8)]
void grow(point Root root[1], inout TriangleStream<Blade> blades) {
    float2 lean = wind.SampleLevel(smoothly, root[0].position.xz / 64, 0);
    for (uint i = 0; i < 8; i++) {
        Blade blade;
        blade.height = (i / 2) / 3.0;
        float3 offset = float3((i % 2 ? 0.02 : -0.02) * (1 - blade.height), blade.height, 0);
        offset.xz += lean * blade.height * blade.height;
        blade.clip = mul(worldToClip, float4(root[0].position + offset, 1));
        blades.Append(blade);
    }
}

float4 shade(Blade blade) : SV_Target {
    return float4(lerp(float3(0.02, 0.1, 0.01), float3(0.4, 0.6, 0.1), blade.height), 1);
}

[numthreads(8, 8, 1)]
void blow(uint2 texel : SV_DispatchThreadID) {
    float2 gust;
    sincos(seconds + dot(texel, float2(0.11, 0.07)), gust.x, gust.y);
    nextWind[texel] = lerp(wind[texel], 0.3 * gust, 0.1);
}
