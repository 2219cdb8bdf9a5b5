// Overloads may differ in the direction of a parameter alone.
//@ expect 1.0: 0 1
#include "../check.hlsli"

int first(int x) { return 1; }
int first(out int x) { x = 0; return 2; }
int second(inout int x) { return 1; }
int second(out int x) { x = 0; return 2; }

[numthreads(1, 1, 1)]
void main() {
    const int fixed = LATE(3);
    float other = 1;
    CHECK(int3(first(1), first(fixed), second(other)), int3(1, 1, 2));
    DONE;
}
