//@ buffer 0: 1 2
//@ expect 0: 2 12
//@ expect 1.0: 0 1
#include "../check.hlsli"

struct Counter { uint count; uint add(uint n) { uint old; InterlockedAdd(count, n, old); return old; } };
RWStructuredBuffer<Counter> counters : register(u0);
groupshared uint tallies[2];
void bump(inout uint value) { InterlockedAdd(value, 1); }
void relay(inout uint value) { bump(value); }
uint share(groupshared uint all[2]) { all[0] = 7; return tallies[0]; }
[numthreads(1, 1, 1)]
void main() {
    tallies[1] = 4;
    relay(tallies[LATE(1)]);
    CHECK(tallies[1], 5);
    CHECK(share(tallies), 7);
    bump(counters[0].count);
    CHECK(counters[1].add(10), 2);
    DONE;
}
