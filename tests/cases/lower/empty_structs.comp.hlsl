//@ buffer 0: 5 0
//@ expect 0: 6 12
struct Twice { uint operator()(uint x) { return 2 * x; } };
struct Tagged { Twice tag; uint value; };
static Twice shared_one;
RWStructuredBuffer<uint> data;
void step(inout Tagged it) { it.value++; }
[numthreads(1, 1, 1)]
void main() {
    Tagged it;
    it.tag = shared_one;
    it.value = data[0];
    step(it);
    data[0] = it.value;
    data[1] = it.tag(it.value);
}
