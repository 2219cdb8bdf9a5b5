//@ expect 1.0: 0 1
#include "../check.hlsli"

static int calls;
int next() { return calls++; }
int bump(inout int x) { return ++x; }
int digits(int a, int b) { return a * 10 + b; }
struct Mixed { float2x3 m; int k; };
int sum(inout int a, int b) { return a += b; }
float wideSum(inout float a, int b) { return a += b; }
struct Stack { int items[2], count; void push(int x) { items[count++] = x; } int pop() { return items[--count]; } };
[numthreads(1, 1, 1)]
void main() {
    // What is assigned comes before the indices of its target.
    int a[4] = { 0, 0, 0, 0 }, i = LATE(2);
    a[next()] = next() + 7;
    a[i] = bump(i);
    CHECK(int4(a), int4(0, 7, 0, 3));
    calls = 0;
    a[next()] += next() + 1;
    CHECK(a[1], 8);
    i += bump(i);
    CHECK(i, 8);

    // Operands and arguments go from left to right.
    i = 1;
    CHECK(digits(i, bump(i)), 12);
    CHECK(i + bump(i), 5);

    // An `inout` argument or an object is as the later arguments leave it.
    i = 1;
    CHECK(sum(i, bump(i)), 4);
    CHECK(wideSum(i, bump(i)), 10);
    Stack stack = { 4, 0, 1 };
    stack.push(stack.pop() + 1);
    CHECK(int2(stack.items[0], stack.count), int2(5, 1));

    // A value that is spread or tested is evaluated once, and one that is measured not at all.
    calls = 0;
    float3 spread = next();
    Mixed filled = (Mixed)next();
    isfinite(next());
    sizeof(next());
    CHECK(int2(calls, filled.m._23), int2(3, 1));
    DONE;
}
