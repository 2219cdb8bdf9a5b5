//@ variant: -O0
//@ variant: -fhlsl-16bit-types
//@ has: OpTypeImage %float 2D 0 0 0 2 Rgba16f
//@ has: OpTypeImage %float Buffer 0 0 0 1 Rg16f
//@ has: OpTypeImage %uint 3D 0 0 0 2 R16ui
//@ has: OpTypeImage %int 1D 0 0 0 2 Rgba16i
RWTexture2D<half4> picture;
Buffer<min16float2> pairs;
RWTexture3D<min16uint> counts;
RWTexture1D<min16int4> offsets;
[numthreads(1, 1, 1)] void main() {
    picture[uint2(0, 0)] = pairs[counts[uint3(0, 0, 0)]].xyxy + offsets[0];
}
