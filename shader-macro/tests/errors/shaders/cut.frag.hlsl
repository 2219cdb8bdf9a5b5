float2 main(float4 color : COLOR) : SV_Target { return color; }
