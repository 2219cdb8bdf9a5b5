//@ target: vulkan1.3
struct Vertex { float4 position : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("point")]
void main(out vertices Vertex verts[1], out indices uint points[1]) {
    verts[0].position.y *= -1; //~ error: cannot read its outputs
}
