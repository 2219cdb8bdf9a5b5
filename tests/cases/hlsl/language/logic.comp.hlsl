//@ variant: -HV 2021 -DCALLS=0
//@ variant: -HV 2018 -DCALLS=3
//@ expect 1.0: 0 1
#include "../check.hlsli"

static int calls;
bool noted(bool value) { calls++; return value; }
[numthreads(1, 1, 1)]
void main() {
    bool no = LATE(0), yes = !no;
    CHECK(no && noted(true), false);
    CHECK(yes || noted(false), true);
    CHECK(yes ? true : noted(false), true);
    CHECK(calls, CALLS);
    #if __HLSL_VERSION >= 2021
    CHECK(select(bool2(yes, no), int2(1, 2), 3), int2(1, 3));
    CHECK(and(bool2(yes, no), yes), bool2(true, false));
    CHECK(or(yes, noted(false)), true);
    CHECK(calls, 1);
    #else
    CHECK(bool2(yes, no) ? int2(1, 2) : 3, int2(1, 3));
    for (int outlives = 0; outlives < 3; outlives++) {}
    CHECK(outlives, 3);
    #endif
    DONE;
}
