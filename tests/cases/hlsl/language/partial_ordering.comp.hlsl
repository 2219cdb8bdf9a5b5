// Of the specializations that fit, the one that is a special case of all others is taken.
//@ expect 1.0: 0 1
#include "../check.hlsli"

template<class A, class B> struct Pair {};
template<class T> using Twins = Pair<T, T>;
template<class T> struct Box {};
#define IS(n) { static const int v = n; }

template<class T> struct Kind IS(0);
template<class A, class B> struct Kind<Pair<A, B> > IS(1);
template<class T> struct Kind<Twins<T> >;
template<class T> struct Kind<Twins<T> > IS(2);
template<class T> struct Kind<Twins<Box<T> > > IS(3);
template<class T, int N> struct Kind<vector<T, N> > IS(4);
template<class T> struct Kind<vector<T, 3> > IS(5);
template<class T, int N> struct Kind<T[N]> IS(6);
template<class T> struct Kind<T[2]> IS(7);
template<class T> struct Kind<const T> IS(8);
template<class T, int N> struct Kind<const T[N]> IS(9);
template<template<class> class C, class T> struct Kind<C<T> > IS(10);
template<class T> struct Kind<Box<T> > IS(11);

// A name says no more than the instance that it stands for.
typedef Pair<Box<Box<int> >, Box<Box<int> > > Deep;
template<class A, class B> struct Named IS(0);
template<class T, class U> struct Named<Pair<Box<Box<T> >, Box<Box<T> > >, U> IS(1);
template<class U> struct Named<Deep, U> IS(2);

template<class T> int which(T x) { return 1; }
template<class T, int N> int which(vector<T, N> x) { return 2; }
template<class T> int which(vector<T, 2> x) { return 3; }

template<class T> using Two = vector<T, 2>;
template<template<class> class C, class T> T second(C<T> values) { return values[1]; }
template<template<class, int> class C, class T, int N> int count(C<T, N> values) { return N; }

[numthreads(1, 1, 1)]
void main() {
    typedef Pair<int, float> Mixed;
    typedef Pair<Box<int>, Box<int> > Boxes;
    CHECK(int3(Kind<Mixed>::v, Kind<Twins<int> >::v, Kind<Boxes>::v), int3(1, 2, 3));
    CHECK(int4(Kind<int2>::v, Kind<int3>::v, Kind<int[3]>::v, Kind<int[2]>::v), int4(4, 5, 6, 7));
    CHECK(int3(Kind<const int>::v, Kind<const int[3]>::v, Kind<Box<int> >::v), int3(8, 9, 11));
    CHECK((Named<Deep, int>::v), 2);
    CHECK(int3(which(1.0f), which(int3(1, 2, 3)), which(int2(1, 2))), int3(1, 2, 3));
    CHECK(int2(second<Two>(int2(4, 5)), count(int3(1, 2, 3))), int2(5, 3));
    DONE;
}
