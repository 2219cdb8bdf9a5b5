//@ flags: -fhlsl-16bit-types
//@ target: vulkan1.2
//@ buffer 0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
//@ expect 1: 7 0x00020001 1.0 3.0 2.0 4.0 f64 2.5 u32 21 5
//@ buffer 2: 3 4
//@ expect 1.0: 0 1
#include "../check.hlsli"

struct Box { uint3 low; uint id; uint4 high; };
struct Nested { uint16_t a; uint b[2]; uint64_t c; };
struct Bits { uint a : 1; uint b : 3; uint c; };
struct Derived : Bits { bool d; };
ByteAddressBuffer source : register(t0);
RWByteAddressBuffer target : register(u1);
RWStructuredBuffer<uint> words : register(u2);
template <typename T> T at(ByteAddressBuffer buffer, uint index) { return buffer.Load<T>(index * sizeof(T)); }
[numthreads(1, 1, 1)]
void main() {
    Box box = at<Box>(source, LATE(1));
    CHECK(uint4(sizeof(Box), box.low.x, box.id, box.high.w), uint4(32, 8, 11, 15));
    Nested nested = at<Nested>(source, 1);
    CHECK(uint4(sizeof(Nested), nested.a, nested.b[1], nested.c >> 32), uint4(24, 6, 8, 11));
    Derived derived = source.Load<Derived>(28);
    CHECK(uint4(derived.a, derived.b, derived.c, derived.d), uint4(1, 3, 8, 1));
    CHECK(source.Load<uint2x2>(0), uint2x2(0, 2, 1, 3));
    CHECK(source.Load3(LATE(4)), uint3(1, 2, 3));
    uint size;
    source.GetDimensions(size);
    CHECK(size, 64);

    target.Store(0, words[0] + words[1]);
    target.Store<uint16_t2>(4, uint16_t2(1, 2));
    target.Store(8, float2x2(1, 2, 3, 4));
    target.Store<double>(24, 2.5);
    target.Store2(32, uint2(20, 5));
    uint old;
    target.InterlockedAdd(32, 1, old);
    CHECK(old, 20);
    DONE;
}
