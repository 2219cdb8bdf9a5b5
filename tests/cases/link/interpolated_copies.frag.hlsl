//@ 3: InterpolateAtCentroid
//@ has: InterpolateAtSample %input_uv
//@ has: OpCapability InterpolationFunction
struct Input { float2 uv : UV; float2x2 frame : FRAME; float4 tints[2] : TINT; };
float2 at(float2 value, uint index) { return EvaluateAttributeAtSample(value, index); }
float4 main(Input input) : SV_Target {
    Input copy = input;
    float2x2 frame = EvaluateAttributeCentroid(copy.frame);
    return float4(mul(frame, at(copy.uv.yx, 1)), EvaluateAttributeCentroid(input.tints[1].zw));
}
