//@ lacks: OpDPdx
float3 bumped(float3 normal, bool perPixel) { return perPixel ? normal + ddx(normal) : normal; }
float4 main(float3 normal : NORMAL) : SV_Position { return float4(bumped(normal, false), 1); }
