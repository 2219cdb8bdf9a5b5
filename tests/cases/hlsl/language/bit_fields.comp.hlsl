//@ buffer 0: 0xfffffff5 0x12345678 0x3
//@ expect 0: 0xfffff80d 0x12345678 0x2
//@ expect 1.0: 0 1
#include "../check.hlsli"

enum Kind : uint { Empty, Solid, Glass };
struct Handle {
    uint low : 3;
    uint middle : 8;
    uint high : 21;
    uint whole;
    Kind kind : 2;
};
struct Signed { int a : 4; int b : 4; uint c : 4; bool flag : 1; bool other : 1; };
struct Spilling { uint a : 20; uint b : 20; uint : 0; uint c : 1; };
RWStructuredBuffer<Handle> handles : register(u0);
void bump(inout uint value) { value += 1; }
Handle make() { Handle h = { LATE(13), 33, 9, 60, Glass }; return h; }
[numthreads(1, 1, 1)]
void main() {
    CHECK(uint4(sizeof(Handle), sizeof(Signed), sizeof(Spilling), make().kind), uint4(12, 8, 12, 2));
    CHECK(uint4(make().low, make().middle, make().high, make().whole), uint4(5, 33, 9, 60));
    CHECK(uint3(handles[0].low, handles[0].middle, handles[0].high), uint3(5, 254, 0x1fffff));
    handles[0].middle += 3;
    handles[0].kind = Glass;

    Signed s = { LATE(7), -8, 15, true, false };
    s.a++;
    CHECK(int3(s.a, s.b, s.c), int3(-8, -8, 15));
    CHECK(s.c = LATE(17), 1);
    s.other = LATE(2);
    s.flag = !s.flag;
    CHECK(bool2(s.flag, s.other), bool2(false, true));

    Handle h = (Handle)LATE(1);
    bump(h.middle);
    CHECK(uint4(h.low, h.middle, h.high, h.whole), uint4(1, 1, 0, 1));
    Handle two[2] = { h, make() };
    CHECK(two[LATE(1)].middle, 33);
    DONE;
}
