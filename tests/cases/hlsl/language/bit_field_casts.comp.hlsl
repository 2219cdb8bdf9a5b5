//@ expect 1.0: 0 1
#include "../check.hlsli"

struct Stamp { uint day : 8; uint month : 8; uint year : 16; uint hour; };
struct Halves { uint low : 16; uint high : 16; uint rest; };
struct Plain { uint day, month, year, hour; };
struct Two { Stamp stamps[2]; };

[numthreads(1, 1, 1)]
void main() {
    Stamp stamp = (Stamp)LATE(0x87654321u);
    CHECK(uint4(stamp.day, stamp.month, stamp.year, stamp.hour), uint4(0x21, 0x43, 0x8765, 0x87654321));
    stamp = (Stamp)uint2(0x00090703, 5);
    CHECK(uint4(stamp), uint4(3, 7, 9, 5));
    CHECK((uint)stamp, 0x00090703);
    CHECK(((uint4)stamp).zw, uint2(0x00090703, 5)); //~ warning: repeats an integer of `Stamp`
    CHECK(((Halves)(uint)stamp).low, 0x0703);
    CHECK(((Two)uint4(1, 2, 0x0300, 4)).stamps[1].month, 3);

    // An array or a struct of like fields gives each bit-field its own value.
    uint each[4] = { 0x101, 2, 3, 4 };
    Plain plain = { 5, 6, 7, 8 };
    CHECK(uint4((Stamp)each), uint4(1, 2, 3, 4));
    CHECK(uint4((Stamp)plain), uint4(5, 6, 7, 8));
    CHECK(((Plain)stamp).month, 7);
    CHECK(sizeof(Stamp), 8);

    CHECK(float3x2(float2x3(1, 2, 3, 4, 5, 6))[1], float2(3, 4));
    DONE;
}
