// An `out` argument that the function leaves alone keeps its value, wherever it lies.
//@ buffer 0: 5 6 7 8
//@ expect 0: 5 1 7 8
//@ expect 1.0: 0 1
#include "../check.hlsli"

[[vk::binding(0)]] RWStructuredBuffer<uint2> pairs;
groupshared uint common;

void maybe(bool writes, out uint value) { if (writes) value = 1; }
void first(out uint2 value) { value.x = 3; }

struct Both { float one; double other; };
void in_order(inout float early, inout Both late) { early = 5; }

[numthreads(1, 1, 1)]
void main() {
    maybe(LATE(0), pairs[0].x);
    maybe(LATE(1), pairs[0].y);
    common = 9;
    maybe(LATE(0), common);
    CHECK(common, 9);
    uint4 local = 2;
    first(local.wz);
    CHECK(local, uint4(2, 2, 2, 3));

    // Arguments go back from left to right, also one that is converted on the way.
    Both both = (Both)1;
    in_order(both.other, both);
    CHECK(both.other, 1);
    DONE;
}
