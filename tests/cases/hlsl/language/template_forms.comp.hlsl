//@ expect 1.0: 0 1
#include "../check.hlsli"

template<class T> struct Twice { static T of(T x) { return x + x; } };
template<template<class> class Op, class T> T again(T x) { return Op<T>::of(Op<T>::of(x)); }
template<template<class, int> class Row> uint width() { return sizeof(Row<float, 3>); }
template<template<class> class Op, class T> struct Each { static const uint count = 1; };
template<template<class> class Op, class T, int N> struct Each<Op, vector<T, N> > { static const uint count = N; };
template<class T> struct Rebind;
template<template<class> class C, class T> struct Rebind<C<T> > { using to_float = C<float>; };

namespace lib {
template<class T> struct Tag { static const uint value = 1; };
template<class T> static const uint size = 1;
struct Later;
}
template<> struct ::lib::Tag<float> { static const uint value = 2; };
template<class T> struct lib::Tag<Twice<T> > { static const uint value = 3; };
template<> static const uint lib::size<float> = 4;
struct lib::Later { uint x; };

// Nothing needs the members of these, so they are never checked.
template<class T> struct Needy { typename T::missing field; };
template<class T> struct Outer { struct Inner { typename T::missing field; }; static const uint value = 6; };
typedef Needy<int> Unused;

template<class T> struct Box { uint get() { return 1; } };
template<> uint Box<int>::get() { return 2; }

struct Age {
    uint years;
    bool operator>(Age other) { return years > other.years; }
    bool operator<=(Age other) { return !operator>(other); }
};

template<class Letter, uint Count> uint last(Letter text[Count]) { return Count * 1000 + text[Count - 2]; }

template<class T> T any_of();
struct Reader { uint2 read(inout uint into); };
template<class R> using Answer = __decltype(any_of<R>().read(any_of<uint>()));

template<uint Class, class T>
using Pointer = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, Class> >, T>;
template<class P> struct Pointee;
template<uint Class, class T> struct Pointee<Pointer<Class, T> > { static const uint value = Class * 100 + sizeof(T); };

template struct Twice<int>;

template<class A, class B> static const bool same = false;
template<class A> static const bool same<A, A> = true;
template<class T, class = void> struct IsReference { static const bool value = true; };
template<class T> struct Void { using type = void; };
template<class T> struct IsReference<T, typename Void<T[1]>::type> { static const bool value = false; };

template<int N> struct Sum { static const uint value = N + Sum<N - 1>::value; };
template<> struct Sum<0> { static const uint value = 0; };

[numthreads(1, 1, 1)]
void main() {
    CHECK((again<Twice, uint>(3u)), 12);
    CHECK((Each<Twice, int3>::count), 3);
    CHECK(width<vector>(), 12);
    CHECK(Rebind<Twice<int> >::to_float::of(0.25), 0.5);
    CHECK(lib::Tag<int>::value + lib::Tag<float>::value * 10 + lib::Tag<Twice<int> >::value * 100, 321);
    CHECK(lib::size<int> + lib::size<float> + sizeof(lib::Later), 9);
    CHECK(Outer<int>::value, 6);
    Box<int> special;
    Box<uint> plain;
    CHECK(special.get() * 10 + plain.get(), 21);
    Age young = { 3 }, old = { 4 };
    CHECK(young <= old, true);
    CHECK(last("amber"), 6114);
    CHECK(sizeof(Answer<Reader>), 8);
    int row[2];
    const int fixed = 1;
    CHECK(IsReference<__decltype(row[0])>::value, true);
    CHECK(IsReference<__decltype(row[0] + 1)>::value, false);
    CHECK((same<__decltype(fixed), const int>), true);
    CHECK((Pointee<Pointer<7, float3> >::value), 712);
    CHECK(Sum<256>::value, 32896);
    DONE;
}
