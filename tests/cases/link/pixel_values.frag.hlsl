//@ has: OpDecorate %position BuiltIn FragCoord
//@ has: OpDecorate %material Flat
//@ has: OpDecorate %lit Flat
//@ has: %lit = OpVariable %_ptr_Input_uint Input
//@ has: OpDecorate %second Location 3
//@ has: OpDecorate %mask BuiltIn SampleMask
//@ has: OpExecutionMode %main DepthReplacing
//@ has: OpExecutionMode %main DepthGreater
float4 main(float4 position : SV_Position, int material : MATERIAL, bool lit : LIT,
            out float4 second : SV_Target3, out float depth : SV_DepthGreaterEqual,
            out uint mask : SV_Coverage) : SV_Target {
    second = material;
    depth = position.z;
    mask = 3;
    return lit;
}
