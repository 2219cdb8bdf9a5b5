// Each choice is DXC's.
//@ expect 1.0: 0 1
#include "../check.hlsli"

uint mixed(float a, float b) { return 1; }
uint mixed(int a, int b) { return 2; }
uint wide(double a) { return 1; }
uint wide(int a) { return 2; }
uint cut(float2 a) { return 1; }
uint cut(bool3 a) { return 2; }
uint sign_or_size(uint a) { return 1; }
uint sign_or_size(int64_t a) { return 2; }
uint spread(float3 a) { return 1; }
uint spread(double a) { return 2; }
uint place(float a) { return 1; }
uint place(out int a) { a = 0; return 2; }

uint halved(float a) { return 1; }
uint halved(half a) { return 2; }
uint back(out float a) { a = 0; return 1; }
uint back(out int64_t a) { a = 0; return 2; }

struct Pair { uint a, b; };
uint max(Pair p, Pair q) { return 100; }
uint min(uint a, uint b) { return 100; }
struct Own {
    uint abs(int x) { return 100; }
    uint get() { return abs(-1); }
};

[numthreads(1, 1, 1)]
void main() {
    float x = LATE(1.5f);
    int i = LATE(2);
    CHECK(mixed(x, i), 2);
    CHECK(wide(x), 1);
    CHECK(cut(x.xxx), 2);
    CHECK(sign_or_size(i), 2);
    CHECK(spread(x), 1);
    CHECK(halved(i) + halved((half)x + i) + halved((half)x + 1), 4);
    uint u;
    CHECK(back(u), 1);
    CHECK(place(i), 2);
    CHECK(place(i + 1), 1);

    Pair pair = { 1, 2 };
    Own own;
    CHECK(max(pair, pair), 100);
    CHECK(own.get(), 100);
    CHECK(min(4.0f, 9.0f), 4);
    CHECK(min(4u, 9u), 4); //~ warning: this calls the intrinsic `min`
    DONE;
}
