//@ has: OpExecutionMode %main OutputVertices 3
//@ has: OpDecorate %_patchConstantOutput_edges BuiltIn TessLevelOuter
//@ has: OpDecorate %_patchConstantOutput_centre Patch
//@ has: OpControlBarrier
//@ 1: BuiltIn PrimitiveId
struct Point { float4 position : SV_Position; float3 normal : NORMAL; };
struct Constants {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float3 centre : CENTRE;
};

Constants constants(InputPatch<Point, 3> before, const OutputPatch<Point, 3> after,
                    uint patch : SV_PrimitiveID) {
    Constants result = (Constants)patch;
    result.centre = before[0].normal + after[2].normal;
    return result;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 3> points, uint at : SV_OutputControlPointID,
           uint patch : SV_PrimitiveID) {
    return points[(at + patch) % 3];
}
