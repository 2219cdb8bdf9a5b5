//@ target: vulkan1.3
//@ has: OpExecutionMode %main OutputVertices 3
//@ has: OpExecutionMode %main OutputPrimitivesEXT 1
//@ has: OpDecorate %faces_material PerPrimitiveEXT
//@ has: BuiltIn PrimitiveTriangleIndicesEXT
//@ has: OpVariable ... TaskPayloadWorkgroupEXT
struct Vertex { float4 position : SV_Position; float2 uv : TEXCOORD; };
struct Face { uint material : MATERIAL; };
struct Payload { float scale; };

Vertex corner(uint at, float scale) {
    Vertex vertex = { float4(at, 0, 0, scale), float2(0, at) };
    return vertex;
}

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint at : SV_GroupIndex, in payload Payload task, out vertices Vertex corners[3],
          out primitives Face faces[1], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[at] = corner(at, task.scale);
    corners[at].uv.x = 1;
    faces[0].material = 7;
    triangles[0] = uint3(0, 1, 2);
}
