//@ expect 1.0: 0 1
#include "../check.hlsli"

struct Complex {
    float re, im;
    static Complex of(float re, float im) { Complex z = { re, im }; return z; }
    Complex operator+(Complex o) { return of(re + o.re, im + o.im); }
    Complex operator*(Complex o) { return of(re * o.re - im * o.im, re * o.im + im * o.re); }
    Complex operator*(float s) { return of(re * s, im * s); }
    Complex operator-() { return of(-re, -im); }
    Complex operator-(Complex o) { return this + -o; }
    bool operator==(Complex o) { return re == o.re && im == o.im; }
    bool operator<(Complex o) { return re < o.re; }
    float operator[](int i) { return i == 0 ? re : im; }
    float operator()(float a, float b = 10) { return a * re + b * im; }
    operator float2() { return float2(re, im); }
};
template <typename T> struct Wrapped {
    T value;
    template <typename U> T operator<<(U by) { return value << by; }
};
template <typename T> T square(T x) { return x * x; }
[numthreads(1, 1, 1)]
void main() {
    Complex a = Complex::of(LATE(1), 2), b = { 3, 4 };
    CHECK((float2)(a + b * a), float2(-4, 12));
    CHECK((float2)(a * 2), float2(2, 4));
    CHECK((float2)(a - b), float2(-2, -2));
    CHECK((float2)square(a), float2(-3, 4));
    CHECK(bool3(a == a, a == b, a < b), bool3(true, false, true));
    CHECK(b[LATE(1)], 4);
    CHECK(a(1), 21);
    CHECK(a.operator+(b).im, 6);
    Wrapped<uint> w = { LATE(3) };
    CHECK(w << 2, 12);
    DONE;
}
