struct Vertex {
    float2 uv : TEXCOORD0;
    float2 lightmap : TEXCOORD0; //~ error: `TEXCOORD0` is used twice
    float2 detail : texcoord; //~ warning: `texcoord` and `TEXCOORD0` are one semantic
    uint3 group : SV_GroupID; //~ error: cannot be an input of a vertex shader
    uint primitive : SV_PrimitiveID; //~ error: cannot be an input of a vertex shader
    float weight; //~ warning: `vertex.weight` has no semantic
};
struct Result {
    [[vk::location(0)]] float2 uv : TEXCOORD0;
    float4 place : SVPosition; //~ error: needs a `[[vk::location]]` too
    float4 color : SV_Target; //~ error: cannot be an output of a vertex shader
    uint id : SV_VertexID; //~ error: cannot be an output of a vertex shader
    int clip : SV_ClipDistance; //~ error: does not fit the system value
    [[vk::builtin("PointSize"), vk::location(1)]] float size : PSIZE; //~ error: cannot be used together
};
Result main(Vertex vertex, float many[5000] : MANY) { //~ error: `many` cannot pass between stages
    return (Result)0;
}
