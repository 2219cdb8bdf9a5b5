//@ 1: Coherent
//@ has: OpDecorate %group_watched Coherent
struct Group { globallycoherent RWBuffer<uint> watched; RWBuffer<uint> plain; };
Group group;
[numthreads(1, 1, 1)] void main() { group.plain[0] = group.watched[0]; }
