float4 main(
    float4 position : SV_Positon, //~ error: no system value `SV_Positon`
                                  //~ help: `SV_Position`
    uint first : SV_SampleIndex,
    uint second : SV_SampleIndex, //~ error: declared twice
    float2x2 facing : SV_IsFrontFace, //~ error: does not fit the system value
    out uint vertex : SV_VertexID //~ error: cannot be an output of a fragment shader
) : SV_Target {
    vertex = 0;
    return 0;
}
