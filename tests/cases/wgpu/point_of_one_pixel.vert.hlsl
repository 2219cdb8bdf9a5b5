// This is the size that every point has.
//@ target: wgpu
//@ lacks: PointSize
struct Out { float4 position : SV_Position; [[vk::builtin("PointSize")]] float size : PSIZE; };
Out main(float4 position : POSITION) {
    Out result = { position, 1 };
    return result;
}
