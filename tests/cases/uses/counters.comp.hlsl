// Only a buffer that is counted on has a counter, however it gets there.
//@ has: OpDecorate %counted_count Binding 4
//@ 4: Binding
//@ lacks --emit=reflection: "name": "plain@count"
//@ lacks --emit=reflection: "name": "unreached@count"
//@ buffer 0: 0
//@ buffer 1: 0
//@ buffer 2: 0
//@ expect 0: 1
//@ expect 1: 2
//@ expect 4: 1
RWStructuredBuffer<uint> plain, counted, unreached;
struct Lists { RWStructuredBuffer<uint> first, second; };
void set(RWStructuredBuffer<uint> list) { list[0] = 1; }
void add(Lists lists) { lists.second[lists.second.IncrementCounter()] = 2; }
void never() { unreached.IncrementCounter(); }
[numthreads(1, 1, 1)]
void main() {
    Lists lists = { plain, counted };
    set(lists.first);
    add(lists);
}
