//@ expect 1.0: 0 1
#include "../check.hlsli"

template <typename T> T twice(T x) { return x + x; }
template <> bool twice<bool>(bool x) { return !x; }
template <typename T, int N> T sum(vector<T, N> v) {
    T total = 0;
    for (int i = 0; i < N; i++) total += v[i];
    return total;
}
template <typename T, uint N> uint count(T values[N]) { return N; }
template <uint N> uint factorial() { return N * factorial<N - 1>(); }
template <> uint factorial<0>() { return 1; }
template <typename T> void swap(inout T a, inout T b) { T c = a; a = b; b = c; }
template <typename R = float, typename T> R halved(T x) { return R(x) / 2; }
template <typename T> int kind(T x) { return 0; }
template <typename T, int R, int C> int kind(matrix<T, R, C> x) { return R * 10 + C; }
int kind(uint x) { return 1; }
template <typename F> int apply(F f, int x) { return f(x); }
struct Adder { int amount; int operator()(int x) { return x + amount; } };
template <typename T> T later(T x);
template <typename T> T later(T x) { return x + 1; }
template <typename T> uint counter() { static uint calls = 0; return ++calls; }
template <bool Negates> float signedBy(float x) { if (Negates) return -x; return x; }
template <typename T> using Triple = vector<T, 3>;
template <typename T> T last(Triple<T> v) { __decltype(v.z) z = v.z; return z; }
[numthreads(1, 1, 1)]
void main() {
    CHECK(twice(LATE(3)), 6);
    CHECK(twice(LATE(float2(1.5, 2))), float2(3, 4));
    CHECK(twice(true), false);
    CHECK(twice<int>(LATE(2.75)), 4);
    CHECK(sum(LATE(uint3(1, 2, 3))), 6);
    float five[5] = { 1, 2, 3, 4, 5 };
    CHECK(count(five), 5);
    CHECK(factorial<5>(), 120);
    swap(five[0], five[LATE(4)]);
    CHECK(float2(five[0], five[4]), float2(5, 1));
    CHECK(halved(LATE(5)), 2.5);
    CHECK(halved<int>(LATE(5)), 2);
    CHECK(int3(kind(1.0f), kind(1u), kind((float2x3)0)), int3(0, 1, 23));
    Adder adder = { LATE(4) };
    CHECK(apply(adder, 3), 7);
    CHECK(later(LATE(1u)), 2);
    CHECK(last(float3(1, 2, 2.5)), 2.5);
    counter<int>();
    CHECK(uint2(counter<int>(), counter<float>()), uint2(2, 1));
    CHECK(signedBy<(2 > 1)>(LATE(2.0)), -2);
    DONE;
}
