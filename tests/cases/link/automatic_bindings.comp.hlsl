// What is stated comes first. The rest, and then the counters, take the lowest free bindings.
//@ buffer 0: 1
//@ buffer 1: 20
//@ buffer 2: 0 0
//@ buffer 3: 1
//@ buffer 1.0: 300
//@ expect 2: 0 321
//@ expect 3: 2
StructuredBuffer<uint> unbound;
StructuredBuffer<uint> stated : register(t0);
StructuredBuffer<uint> elsewhere : register(space1);
RWStructuredBuffer<uint> counted;

[numthreads(1, 1, 1)]
void main() {
    counted[counted.IncrementCounter()] = stated[0] + unbound[0] + elsewhere[0];
}
