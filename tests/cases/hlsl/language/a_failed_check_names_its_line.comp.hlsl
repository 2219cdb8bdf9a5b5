//@ expect 1.0: 7 1
#include "../check.hlsli"

[numthreads(1, 1, 1)]
void main() {
    CHECK(LATE(int2(1, 2)), int2(1, 2));
    CHECK(LATE(int2(1, 2)), int2(1, 3));
    CHECK(0, 1);
    DONE;
}
