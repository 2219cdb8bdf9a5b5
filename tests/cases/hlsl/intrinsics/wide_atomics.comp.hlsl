//@ buffer 0: u64 0xffffffff i64 5 u64 7 9 0
//@ expect 0: u64 0x100000003 i64 -3 u64 0x200000000 0x300000000 9
//@ has: Aliased
RWByteAddressBuffer bytes;
void add(RWByteAddressBuffer to) { to.InterlockedAdd64(0, 1); }
[numthreads(4, 1, 1)] void main(uint index : SV_GroupIndex) {
    add(bytes);
    bytes.InterlockedMin64(8, -int64_t(index));
    bytes.InterlockedCompareStore64(16, 7, 1ull << 33);
    if (index == 0) {
        uint64_t old;
        bytes.InterlockedExchange64(24, 3ull << 32, old);
        bytes.Store(32, uint(old));
    }
}
