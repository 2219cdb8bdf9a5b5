//@ target: vulkan1.2
//@ flags: -finvert-y
//@ has -O: OpConstantComposite %v4float %float_2 %float_n3 %float_4 %float_5
//@ has -O: OpStore ... %float_n7
//@ has -O: OpStore ... %float_9
struct Vertex { float4 position : SV_Position; float2 uv : UV; };
[outputtopology("line")] [numthreads(1, 1, 1)]
void main(out vertices Vertex v[2], out indices uint2 lines[1]) {
    SetMeshOutputCounts(2, 1);
    Vertex first = { 2, 3, 4, 5, 0, 0 };
    v[0] = first;
    v[1].position.y = 7;
    v[1].position[3] = 9;
    lines[0] = uint2(0, 1);
}
