// What an intrinsic makes of literals of one kind is such a literal.
//@ expect 1.0: 0 1
#include "../check.hlsli"

int which(half x) { return 1; }
int which(float x) { return 2; }
int which(half2 x) { return 3; }
int which(float2 x) { return 4; }

[numthreads(1, 1, 1)]
void main() {
    CHECK(max(16777217.0, 1.0) - 16777216.0, 1);
    CHECK(max(2000000000, 1) * 2 / 4, 1000000000);
    CHECK((max(1, 2) << 40) >> 32, 512);
    CHECK((uint)(sqrt(2.0) * 1e9), 1414213562);
    CHECK(reversebits(1u), 0x80000000);

    half h = 1;
    bool2 flags = LATE(1);
    CHECK(int2(which(sqrt(2.0) * h), which(select(flags.x, 1.0, 2.0) * h)), 1);
    CHECK(which(sqrt(2) * h), 2);

    // Without 16-bit types, a new vector of `half`s is one of `float`s.
    half2 both = h;
    CHECK(int2(which(both * both), which(both * flags)), 3);
    CHECK(int4(which(mul(h, flags)), which(abs(both)), which(h * flags), which(both.yx)), 4);
    both.yx += half2(1, 2);
    CHECK(both, half2(3, 2));
    DONE;
}
