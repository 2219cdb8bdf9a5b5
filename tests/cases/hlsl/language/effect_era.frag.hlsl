//@ 2: DescriptorSet
//@ has: OpDecorate %map DescriptorSet 1
texture old < string name = "wood.png"; >;
Texture2D map : register(ps, space1) : register(vs, space2) < int slot = 1; >;
SamplerState filter { Filter = MIN_MAG_MIP_LINEAR; };
BlendState opaque { BlendEnable[0] = FALSE; };
GlobalRootSignature signature = { "CBV(b0)" };

#if !__has_feature(hlsl_vk_buffer_pointer) || __has_feature(cxx_lambdas)
#error
#endif

[RootSignature("DescriptorTable(SRV(t0))")]
float4 main(float2 uv : TEXCOORD0) : SV_Target { return map.Sample(filter, uv); }

technique11 Draw { pass { SetPixelShader(CompileShader(ps_5_0, main())); } }
