struct Targets {
    float4 a : TARGET; //~ error: cannot be an output of a fragment shader
                       //~ help: `SV_Target`
    float4 b : COLOR1; //~ warning: Direct3D 9's name
                       //~ help: `SV_Target1`
    float z : DEPTH; //~ error: cannot be an output of a fragment shader
                     //~ help: `SV_Depth`
    [[vk::index(2)]] float4 c : SV_Target0; //~ error: with the indices 0 and 1
    float2x2 d : SV_Target2; //~ error: cannot output a matrix
    float4 e : SV_Target8; //~ error: the last render target is `SV_Target7`
};
Targets main(
    uint vertex : SV_VertexID, //~ error: cannot be an input of a fragment shader
    float4 below : SV_Target, //~ error: cannot be an input of a fragment shader
    nointerpolation float3 weights : SV_Barycentrics, //~ error: cannot be `nointerpolation`
    centroid int count : COUNT //~ error: only floats can be interpolated
) {
    return (Targets)0;
}
