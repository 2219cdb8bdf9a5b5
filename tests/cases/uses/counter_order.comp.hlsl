// Those counted on by name come first, and then the others as they are passed around.
//@ has: OpDecorate %b_count Binding 3
//@ has: OpDecorate %c_count Binding 4
//@ has: OpDecorate %a_count Binding 5
RWStructuredBuffer<uint> a, b, c;
void count(RWStructuredBuffer<uint> list) { list.IncrementCounter(); }
[numthreads(1, 1, 1)]
void main() {
    a[0] = 1;
    count(c);
    count(a);
    b.IncrementCounter();
}
