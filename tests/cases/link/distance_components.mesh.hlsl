//@ target: vulkan1.3
//@ 3: OpAccessChain %_ptr_Output_float %verts_clip
struct Vertex { float4 position : SV_Position; float3 clip : SV_ClipDistance; };
[numthreads(1, 1, 1)] [outputtopology("point")]
void main(out vertices Vertex verts[1], out indices uint points[1]) {
    SetMeshOutputCounts(1, 1);
    verts[0].clip.zx = float2(1, 2);
    verts[0].clip[1] = 3;
    verts[0].position.yw = 4;
    points[0] = 0;
}
