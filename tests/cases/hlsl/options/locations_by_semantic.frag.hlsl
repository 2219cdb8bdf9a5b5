//@ flags: -fvk-stage-io-order=alpha
//@ has: OpDecorate %normal Location 0
//@ has: OpDecorate %uv Location 1
float4 main(float2 uv : TEXCOORD0, float2 normal : NORMAL) : SV_Target { return float4(uv, normal); }
