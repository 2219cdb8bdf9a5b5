//@ flags: -fvk-use-dx-position-w -fspv-enable-maximal-reconvergence -fspv-entrypoint-name=shade
//@ has: OpFDiv %float %float_1
//@ has: OpEntryPoint Fragment ... "shade"
//@ has: MaximallyReconvergesKHR
float4 main(float4 at : SV_Position) : SV_Target { return at.w; }
