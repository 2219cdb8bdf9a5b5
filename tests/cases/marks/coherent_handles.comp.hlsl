// Whatever a coherent local, parameter, member or result stands for is coherent, and a loop that
// waits on it stays.
//@ target: vulkan1.2
//@ 5: OpLoopMerge
//@ 5 -O: OpLoopMerge
//@ has: OpDecorate %ResourceDescriptorHeap Coherent
//@ has: OpDecorate %passed Coherent
//@ has: OpDecorate %held Coherent
//@ has: OpDecorate %returned Coherent
//@ lacks: OpDecorate %plain Coherent
RWBuffer<uint> passed, plain;
RWTexture2D<uint> held;
RWStructuredBuffer<uint> returned;
globallycoherent RWBuffer<uint> declared;
struct Holder { globallycoherent RWTexture2D<uint> flags; };
void wait(globallycoherent RWBuffer<uint> flags) { while (flags[0] == 0) {} }
void wait_plainly(RWBuffer<uint> flags) { while (flags[0] == 0) {} }
globallycoherent RWStructuredBuffer<uint> get() { return returned; }
[numthreads(1, 1, 1)]
void main() {
    globallycoherent RWByteAddressBuffer board = ResourceDescriptorHeap[1];
    while (board.Load(0) == 0) {}
    wait(passed);
    wait_plainly(declared);
    Holder holder;
    holder.flags = held;
    while (holder.flags[uint2(0, 0)] == 0) {}
    while (get()[0] == 0) {}
    RWBuffer<uint> alias = plain;
    alias[0] = 1;
}
