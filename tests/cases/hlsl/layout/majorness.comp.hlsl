//@ uniform 0: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0 40.0 41.0 42.0 43.0 44.0 45.0 46.0 47.0 48.0 49.0 50.0 51.0 52.0 53.0 54.0 55.0 56.0 57.0 58.0 59.0 60.0 61.0 62.0 63.0 64.0 65.0 66.0 67.0 68.0 69.0 70.0 71.0 72.0 73.0 74.0 75.0 76.0 77.0 78.0 79.0
//@ variant: -DPLAIN=0,4,1,5
//@ variant: -Zpr -DPLAIN=0,1,4,5
//@ expect 1: 1 3 2 4  1 2 3 4
//@ expect 1.0: 0 1
#include "../check.hlsli"

typedef row_major float2x2 Rows;
cbuffer Data : register(b0) {
    float2x2 plain;
    column_major float2x2 columns;
    Rows rows[2];
#pragma pack_matrix(row_major)
    float2x2 packed;
#pragma pack_matrix(column_major)
};
struct Both { column_major int2x2 columns; row_major int2x2 rows; };
RWStructuredBuffer<Both> both : register(u1);
[numthreads(1, 1, 1)]
void main() {
    CHECK(plain, float2x2(PLAIN));
    CHECK(columns, float2x2(8, 12, 9, 13));
    CHECK(rows[LATE(1)], float2x2(24, 25, 28, 29));
    CHECK(packed[LATE(1)], float2(36, 37));
    CHECK(mul(columns, float2(1, 0)), float2(8, 9));
    both[0].columns = int2x2(LATE(1), 2, 3, 4);
    both[0].rows = both[0].columns;
    DONE;
}
