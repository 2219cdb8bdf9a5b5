SamplerState smooth : register(s1);
Texture2D layers[4] : register(t1);

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return layers[2].Sample(smooth, uv);
}
