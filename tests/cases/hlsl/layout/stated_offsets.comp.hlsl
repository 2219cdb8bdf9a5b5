//@ uniform 0: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0 40.0 41.0 42.0 43.0 44.0 45.0 46.0 47.0 48.0 49.0 50.0 51.0 52.0 53.0 54.0 55.0 56.0 57.0 58.0 59.0 60.0 61.0 62.0 63.0 64.0 65.0 66.0 67.0 68.0 69.0 70.0 71.0 72.0 73.0 74.0 75.0 76.0 77.0 78.0 79.0
//@ uniform 1: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0 40.0 41.0 42.0 43.0 44.0 45.0 46.0 47.0 48.0 49.0 50.0 51.0 52.0 53.0 54.0 55.0 56.0 57.0 58.0 59.0 60.0 61.0 62.0 63.0 64.0 65.0 66.0 67.0 68.0 69.0 70.0 71.0 72.0 73.0 74.0 75.0 76.0 77.0 78.0 79.0
//@ push: 1 0 0 7 2.5
//@ expect 1.0: 0 1
#include "../check.hlsli"

cbuffer Data : register(b0) {
    float late : packoffset(c3.z);
    float2 early : packoffset(c1);
    float unstated;
};
[[vk::global_cbuffer_binding(1)]] float loose : register(c2);
float following;
struct Push { bool2 flags; [[vk::offset(12)]] uint id; float scale; };
[[vk::push_constant]] Push push;
[numthreads(1, 1, 1)]
void main() {
    CHECK(float4(late, early, unstated), float4(14, 4, 5, 15));
    CHECK(float2(loose, following), float2(8, 9));
    Push copy = push;
    CHECK((float4)copy, float4(1, 0, 7, 2.5));
    DONE;
}
