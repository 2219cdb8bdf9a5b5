//@ expect 1.0: 0 1
#include "../check.hlsli"

struct Halve { float operator()(float x) { return x / 2; } static Halve make() { Halve h; return h; } };
struct Settings { Halve halve; float value; };
static const Settings settings = { 3 };
template <typename F> float apply(float x, F f = Halve::make()) { return f(x); }
[numthreads(1, 1, 1)]
void main() {
    CHECK(apply<Halve>(LATE(3.0)), 1.5);
    CHECK(apply(settings.value, settings.halve), 1.5);
    DONE;
}
