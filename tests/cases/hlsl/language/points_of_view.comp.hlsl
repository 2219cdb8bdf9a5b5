// What is checked late sees the names of its own place, but for argument-dependent lookup.
//@ expect 1.0: 0 1
#include "../check.hlsli"

static const uint scale = 1;
uint which(float x) { return 1; }
struct Token { int id; };
uint pair(Token t, float x) { return 1; }

namespace other { uint which(int x) { return 3; } }

namespace lib {
template<class T> T scaled(T x) { return x * scale; }
uint defaulted(uint x = scale) { return x; }
template<uint N = scale> struct Sized;
struct Early { uint get() { return scale; } };
static const uint scale = 50;
template<uint M> struct Sized { static const uint value = M; };
}

template<class T> uint of_literal(T t) { return which((int)3); }
template<class T> uint of_argument(T t) { return which(t); }
template<class T> uint of_cast(T t) { return pair((Token)0, (int)t); }
template<class T> uint fixed_pair(T t, Token token) { return pair(token, (int)1); }
template<class T> uint open_pair(T t, Token token) { return pair(token, t); }
template<int N> uint value_pair(Token token) { return pair(token, N); }

template<class T> struct Trait { static const uint value = 1; };
template<class T> uint trait() { return Trait<T>::value; }
template<class T> uint kind(T t) { return 1; }
uint before() { return trait<int>() * 10 + kind(true); }
typedef Trait<uint> Named;

uint which(int x) { return 2; }
uint which(int2 x) { return 4; }
uint which(Token x) { return 5; }
uint pair(Token t, int x) { return 2; }
template<> struct Trait<int> { static const uint value = 2; };
template<> struct Trait<uint> { static const uint value = 3; };
template<> uint kind(bool t) { return 7; }

uint level() { return 1; }
struct Plain { uint level() { return 2; } };
template<class T> struct Open : T {
    uint plain() { return level(); }
    uint own() { return this.level(); }
};
template<class T> struct Closed : Plain { uint plain() { return level(); } };

namespace shapes {
struct Circle { int r; };
enum Fill { SOLID };
uint sides(Circle c) { return 1; }
uint sides(Circle c[2]) { return 2; }
uint sides(Fill f) { return 3; }
}
struct Disc : shapes::Circle {};

namespace outer {
static const uint depth = 1;
namespace inner {
using namespace lib;
// A used name shows in the namespace around both, where the nearer one hides it.
uint get() { return depth; }
}
}
namespace lib { static const uint depth = 2; }

[numthreads(1, 1, 1)]
void main() {
    Token token = { 0 };
    lib::Early early;
    CHECK(lib::scaled(1u), 1);
    CHECK(lib::defaulted(), 1);
    CHECK(early.get(), 1);
    CHECK(of_literal(0), 1);
    CHECK(of_argument((int)0), 1);
    CHECK(of_argument((int2)0), 4);
    CHECK(of_argument(token), 5);
    CHECK(of_cast(0), 1);
    CHECK(lib::Sized<>::value, 1);
    CHECK(fixed_pair(0, token), 1);
    CHECK(open_pair((int)0, token), 2);
    CHECK(value_pair<1>(token), 1);
    CHECK(before(), 27);
    CHECK(Named::value, 3);

    Open<Plain> open;
    Closed<int> closed;
    CHECK(open.plain(), 1);
    CHECK(open.own(), 2);
    CHECK(closed.plain(), 2);

    Disc disc = { 1 };
    shapes::Circle two[2] = { 1, 2 };
    CHECK(sides(disc), 1);
    CHECK(sides(two), 2);
    CHECK(sides(shapes::SOLID), 3);
    CHECK(outer::inner::get(), 1);
    {
        using other::which;
        CHECK(which(1.5f), 3);
    }
    CHECK(which(1.5f), 1);
    DONE;
}
