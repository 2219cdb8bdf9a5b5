// Members become variables in order of declaration, and a matrix takes a location for each row.
//@ has: OpDecorate %input_position Location 0
//@ has: OpDecorate %input_frame Location 1
//@ has: OpDecorate %input_inner_uv Location 4
//@ has: OpDecorate %input_instance BuiltIn InstanceIndex
//@ has: OpDecorate %_entryPointOutput_position BuiltIn Position
//@ has: OpDecorate %_entryPointOutput_uv Location 0
//@ has: OpDecorate %tint Location 1
struct Inner { float2 uv : TEXCOORD0; };
struct Input {
    float3 position : POSITION;
    float3x3 frame : FRAME;
    uint instance : SV_InstanceID;
    Inner inner;
};
struct Output { float4 position : SV_Position; float2 uv : TEXCOORD0; };

Output main(Input input, out float4 tint : COLOR) {
    Output output;
    output.position = float4(mul(input.frame, input.position), 1);
    output.uv = input.inner.uv;
    tint = input.instance;
    return output;
}
