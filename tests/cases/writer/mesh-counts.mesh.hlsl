//@ target: vulkan1.3
struct Vertex { float4 position : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(4, 1); //~ error: this asks for 4 vertices, but the shader declares 3
    corners[0].position = 0;
    triangles[0] = 0;
}
// Another entry point's counts are its own matter.
void other() { SetMeshOutputCounts(64, 64); }
