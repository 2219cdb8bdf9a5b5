//@ buffer 0: 0 0.0*9 1 0.0*9
//@ expect 0: 0 0.0*9 1 0.0 0.0 0.0 0.0 10.0 0.0 2.5 0.0 0.0
//@ flags: -fvk-use-dx-layout
struct Cell { uint tag; float2 pair; float list[3]; float2x2 grid; };
RWStructuredBuffer<Cell> cells;
void add(inout float total, float amount) {
    float seen = total, expected;
    do {
        expected = seen;
        InterlockedCompareExchangeFloatBitwise(total, expected, expected + amount, seen);
    } while (seen != expected);
}
[numthreads(4, 1, 1)] void main(uint index : SV_GroupIndex) {
    add(cells[1].list[cells[1].tag + 1], index + 1);
    InterlockedCompareStoreFloatBitwise(cells[1].grid[1][0], 0, 2.5);
}
