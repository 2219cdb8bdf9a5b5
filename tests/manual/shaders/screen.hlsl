// One triangle that covers the screen.
float4 corner(uint index : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position {
    uv = float2((index << 1) & 2, index & 2);
    return float4(uv * 2 - 1, 0, 1);
}
