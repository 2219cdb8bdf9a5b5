// These types are stored alike, and are still told apart.
//@ variant: -w
//@ variant: -w -fhlsl-16bit-types
//@ expect 1.0: 0 1
#include "../check.hlsli"

int which(half x) { return 1; }
int which(min16float x) { return 2; }
int which(min10float x) { return 3; }
int which(uint x) { return 4; }
int which(uint8_t4_packed x) { return 5; }
int wide(vector<min12int, 2> x) { return 1; }
int wide(vector<min16int, 2> x) { return 2; }
template<class T> int of_scalar(vector<T, 2> x) { return which((T)0); }
struct Low { min10float2 v; };
static const min10float ONE = 1;
[numthreads(1, 1, 1)]
void main() {
    half h = 1;
    min16float m = 1;
    Low low = { 1, 2 };
    CHECK(int3(which(h), which(m), which(low.v.y)), int3(1, 2, 3));
    CHECK(int3(which((half)m), which(min10float(h)), which((min16float)1)), int3(1, 3, 2));
    CHECK(int2(which(1u), which((uint8_t4_packed)1u)), int2(4, 5));
    min10float t = low.v.x;
    CHECK(int4(which(t + t), which(-t * 2), which(abs(t)), which(h > 0 ? t : ONE)), 3);
    CHECK(int3(which(t + m) != 3, of_scalar(low.v), which(pack_u8(uint4(1, 2, 3, 4)))), int3(1, 3, 5));
    CHECK(int2(wide((min12int2)1), wide((min16int2)1)), int2(1, 2));
    DONE;
}
