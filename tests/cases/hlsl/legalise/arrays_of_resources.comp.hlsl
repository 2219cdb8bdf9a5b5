//@ target: vulkan1.2
//@ texture 0: r32f size=1x1 1.0
//@ texture 0: r32f size=1x1 2.0
//@ buffer 1: 3
//@ buffer 1: 4
//@ expect 1.0: 0 1
#include "../check.hlsli"

Texture2D<float> maps[2] : register(t0);
StructuredBuffer<uint> lists[2] : register(t1);
float fromSized(Texture2D<float> all[2], uint i) { return all[i][int2(0, 0)]; }
float fromUnsized(Texture2D<float> all[], uint i) { return all[i][int2(0, 0)]; }
uint fromLists(StructuredBuffer<uint> all[2], uint i) { return all[i][0]; }
[numthreads(1, 1, 1)]
void main() {
    uint one = LATE(1);
    CHECK(fromSized(maps, one), 2);
    CHECK(fromUnsized(maps, one), 2);
    CHECK(fromLists(lists, one), 4);
    Texture2D<float> chosen = maps[0];
    if (one == 1) chosen = maps[1];
    CHECK(chosen[int2(0, 0)], 2);
    StructuredBuffer<uint> list = one == 0 ? lists[1] : lists[0];
    CHECK(list[0], 3);
    StructuredBuffer<uint> copies[2] = lists;
    CHECK(copies[one][0], 4);
    Texture2D<float> swapped[2] = { maps[1], maps[0] };
    CHECK(swapped[one][int2(0, 0)], 1);
    DONE;
}
