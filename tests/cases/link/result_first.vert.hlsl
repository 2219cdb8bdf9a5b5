//@ has: OpDecorate %_entryPointOutput Location 0
//@ has: OpDecorate %normal Location 1
float2 main(out float3 normal : NORMAL) : UV { normal = 1; return 0; }
