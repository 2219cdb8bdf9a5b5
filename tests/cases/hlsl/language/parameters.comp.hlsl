//@ expect 1.0: 0 1
#include "../check.hlsli"

static uint total;
groupshared uint shelf[2];
uint bump(inout uint value) { value += 10; return total; }
void both(inout int a, inout int b) { a += 1; b += 10; }
void rounded(out float value) { value = 2.75; }
void widen(inout float2 v) { v *= 1.5; }
int spoil(int copy[2]) { copy[0] = 9; return copy[0]; }
int defaults(int a, int b = 2, int2 c = int2(3, 4)) { return a + b + c.y; }
uint peek(inout uint value) { value = 5; return shelf[0]; }
struct Counter { int count; int next() { return ++count; } int add(inout int to) { to += 1; return count; } };
Counter fresh() { Counter c = { 4 }; return c; }
int early(struct Later later);
struct Later { int x; };
int early(struct Later later) { return later.x; }
static int outer = 1;
void overwrite(inout int unchanged) { outer = 9; }
int both_signs(int x)[2] { int signs[2] = { x, -x }; return signs; }
[numthreads(1, 1, 1)]
void main() {
    total = LATE(4);
    CHECK(bump(total), 4);
    CHECK(total, 14);
    shelf[0] = 1;
    CHECK(peek(shelf[0]), 1);
    CHECK(shelf[0], 5);

    int x = LATE(1);
    both(x, x);
    CHECK(x, 11);
    rounded(x);
    CHECK(x, 2);
    uint cast = 0;
    rounded((float)cast);
    CHECK(cast, 2);
    int3 v = LATE(int3(2, 3, 4));
    widen(v.zx);
    CHECK(v, int3(3, 3, 6));

    int pair[2] = { 1, 2 }, at = 0;
    CHECK(spoil(pair) + pair[0], 10);
    both(pair[at++], ++x);
    CHECK(int3(pair[0], at, x), int3(2, 1, 13));
    ++(++at);
    CHECK(at, 3);
    CHECK(int2(defaults(1), defaults(1, 0)), int2(7, 5));

    Counter counters[2] = { 0, 5 };
    counters[LATE(1)].next();
    CHECK(counters[1].next(), 7);
    CHECK(fresh().next(), 5);
    CHECK(early((Later)3), 3);
    CHECK(both_signs(2)[1], -2);
    overwrite(outer);
    CHECK(outer, 1);
    DONE;
}
