float4 vs(out float2 uv : TEXCOORD0, out float2 shift : SHIFT) : SV_Position {
    uv = shift = 0;
    return 0;
}

float2 ps(float2 shift : SHIFT) : SV_Target { return shift; }
