//@ flags: -w
//@ variant: -HV 2021
//@ variant: -HV 202x
//@ expect 1.0: 0 1
#include "../check.hlsli"

enum Flags : uint { Top = 0x80000000u, Next };
[numthreads(1, 1, 1)]
void main() {
    bool yes = LATE(true);
    CHECK((yes ? 1 : 2) / 2.0, 0.5);
    CHECK((yes ? 1 : 2) / 2, 0);
    CHECK((float)(yes ? 0xffffffff : 0), 4294967296.0);
    CHECK((yes ? 0x80000000 : 0) >> 4, 0x8000000);
    CHECK((yes ? 0x100000000 : 0) | 1, 0x100000001);
    CHECK(select(yes, 0x100000000, 0), 0x100000000);
    CHECK(max(LATE(3u), -1), 0xffffffffu);
    CHECK(asuint(-0.0), 0x80000000);
    CHECK(1.xxx / 2, 0);
    CHECK(Next >> 31, 1);
    int sized[(uint)(Flags)2];
    CHECK(sized.Length, 2);
#if __HLSL_VERSION > 2021
    CHECK(0.1 + LATE(0.0L), (double)0.1f);
    CHECK(float(1 << 31), -2147483648.0);
    CHECK(LATE(-1) < 0x80000000, false);
    CHECK(uint3(sizeof(1l), sizeof(3000000000), sizeof(0xf0000000)), uint3(8, 8, 4));
#else
    CHECK(0.1 + LATE(0.0L), 0.1L);
    CHECK(float(1 << 31), 2147483648.0);
#endif
    DONE;
}
