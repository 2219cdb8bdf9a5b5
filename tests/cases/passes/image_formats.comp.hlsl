// An image keeps its format through parameters and results that have none.
//@ image 0: rgba8 size=1x1 u8 0 0 0 0
//@ image 0: rgba8 size=1x1 u8 255 0 0 0
//@ buffer 1: 0
//@ expect 1: 1
//@ 1: OpTypeImage
[[vk::image_format("rgba8")]] RWTexture2D<float4> images[2] : register(u0);
RWStructuredBuffer<uint> data : register(u1);
float red(RWTexture2D<float4> image) { return image[uint2(0, 0)].r; }
RWTexture2D<float4> pick(uint which) {
    if (which > 0) return images[0];
    return images[1];
}
[numthreads(1, 1, 1)]
void main() { data[0] = red(pick(data[0])); }
