// As with DXC, a counter is numbered where its buffer is first counted on or passed around: in the
// entry function, and then in each function in the order of its first call.
//@ has: OpDecorate %c_count Binding 6
//@ has: OpDecorate %b_count Binding 8
//@ has: OpDecorate %e_count Binding 9
//@ has: OpDecorate %f_count Binding 10
//@ has: OpDecorate %a_count Binding 11
RWStructuredBuffer<uint> a, b, c, d, e, f;
void count(RWStructuredBuffer<uint> list) { list.IncrementCounter(); }
void set(RWStructuredBuffer<uint> list) { list[0] = 1; }
void inner() { a.IncrementCounter(); }
void second() { f.IncrementCounter(); }
void first() { inner(); e.IncrementCounter(); }
[numthreads(1, 1, 1)]
void main() {
    a[0] = 1;
    first();
    second();
    count(c);
    set(d); // Its counter takes a number, though it is never used.
    b.IncrementCounter();
}
