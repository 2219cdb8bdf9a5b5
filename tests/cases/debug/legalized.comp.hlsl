//@ flags: -fspv-debug=vulkan-with-source -g
//@ buffer 0: 3 0
//@ expect 0: 3 11
//@ has: DebugInlinedAt
//@ has: OpString "Counter::add"
//@ has: OpString "this"
// The test `debugger` checks that each `shown = x;` stores what a debugger would show as `x`.
globallycoherent RWStructuredBuffer<uint> data : register(u0);
#define shown data[1]

struct Counter {
    uint a;
    uint b;
    void add(uint amount) {
        shown = amount;
        b += amount;
    }
};

// It holds a resource, so it is split and its functions are inlined even at -O0.
struct Source {
    uint a;
    RWStructuredBuffer<uint> buffer;
};

template <typename T>
T read(Source source, T bias) {
    T value = source.buffer[source.a] + bias;
    shown = value;
    return value;
}

[numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    Source source;
    source.a = thread;
    source.buffer = data;
    Counter counter = { 1, 2 };
    [unroll] for (uint i = 1; i < 3; i++) {
        counter.add(read(source, i));
        shown = i;
    }
    shown = source.a;
    shown = counter.b;
}
