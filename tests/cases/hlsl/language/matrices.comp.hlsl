//@ expect 1.0: 0 1
#include "../check.hlsli"

void negate(inout float2 v) { v = -v; }
[numthreads(1, 1, 1)]
void main() {
    float3x3 m = float3x3(LATE(1), 2, 3, 4, 5, 6, 7, 8, 9);
    CHECK(m[1], float3(4, 5, 6));
    CHECK(m._m02_m12_m22, float3(3, 6, 9));
    CHECK(m._31_13.yx, float2(3, 7));
    CHECK(m._11_22_33[LATE(1)], 5);
    CHECK(m * m, float3x3(1, 4, 9, 16, 25, 36, 49, 64, 81));
    CHECK(mul(m, float3(1, 0, 10)), float3(31, 64, 97));
    CHECK(mul(float3(1, 0, 10), m), float3(71, 82, 93));
    m._m00_m21 = m._m21_m00;
    m._12_23 += 10;
    negate(m._33_31);
    m[LATE(1)].yx = float2(0, -1);
    CHECK(m, float3x3(8, 12, 3, -1, 0, 16, -7, 1, -9));

    int2x3 whole = int2x3(LATE(1), 2, 3, 4, 5, 6);
    CHECK(mul(whole, transpose(whole)), int2x2(14, 32, 32, 77));
    CHECK(whole > 2, bool2x3(false, false, true, true, true, true));
    CHECK(-whole % 4, int2x3(-1, -2, -3, 0, -1, -2));
    float3x1 column = float3x1(LATE(1), 2, 3);
    float1x2 row = float1x2(10, LATE(20));
    CHECK(mul(column, row), float3x2(10, 20, 20, 40, 30, 60));
    column[LATE(2)] = 7;
    CHECK((float3)column, float3(1, 2, 7));
    CHECK(determinant(float2x2(LATE(1), 2, 3, 4)), -2);
    CHECK(max(whole, 3)[0], int3(3, 3, 3));
    DONE;
}
