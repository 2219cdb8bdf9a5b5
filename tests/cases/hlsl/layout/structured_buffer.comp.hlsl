//@ buffer 0: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0 40.0 41.0 42.0 43.0 44.0 45.0 46.0 47.0 48.0 49.0 50.0 51.0 52.0 53.0 54.0 55.0 56.0 57.0 58.0 59.0 60.0 61.0 62.0 63.0 64.0 65.0 66.0 67.0 68.0 69.0 70.0 71.0 72.0 73.0 74.0 75.0 76.0 77.0 78.0 79.0
//@ variant: -DAT=1,4,8,16,20,24
//@ variant: -fvk-use-dx-layout -DAT=1,4,7,13,16,19
//@ variant: -fvk-use-gl-layout -DAT=4,8,12,20,24,28
//@ variant: -fvk-use-scalar-layout -DAT=1,4,7,13,16,19
//@ expect 1.0: 0 1
#include "../check.hlsli"

// Each float holds its own index, so a value tells where it was read.
struct Inner { float3 v; };
struct Element { float a; float3 b; Inner c; float2x3 d; float3 e[2]; };
StructuredBuffer<Element> elements : register(t0);
[numthreads(1, 1, 1)]
void main() {
    const int at[6] = { AT };
    Element copy = elements[0];
    CHECK(float3(copy.b.x, copy.c.v.x, copy.d._11), int3(at[0], at[1], at[2]));
    CHECK(float3(copy.e[0].x, elements[0].e[LATE(1)].x, elements[1].a), int3(at[3], at[4], at[5]));
    CHECK(copy.d[1] - copy.d._11, float3(1, 3, 5));
    uint count, stride;
    elements.GetDimensions(count, stride);
    CHECK(uint2(count, stride), uint2(80 / at[5], 4 * at[5]));
    DONE;
}
