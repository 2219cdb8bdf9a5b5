// Each invocation writes its own vertex, so nothing may be copied back.
//@ target: vulkan1.2
//@ 1: OpAccessChain %_ptr_Output_v4float
//@ lacks: %_ptr_Function__arr
struct Point { float4 place : SV_Position; };
void put(out Point points[3], uint at) { points[at].place = at; }
void handOn(inout Point points[3], uint at) { put(points, at); }
[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint at : SV_GroupIndex, out vertices Point points[3], out indices uint3 corners[1]) {
    SetMeshOutputCounts(3, 1);
    handOn(points, at);
    corners[0] = uint3(0, 1, 2);
}
