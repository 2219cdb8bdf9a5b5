//@ has: OpDecorate %named Coherent
//@ has: OpDecorate %cast Coherent
//@ has: OpDecorate %passed Coherent
//@ lacks: OpDecorate %plain Coherent
typedef globallycoherent RWStructuredBuffer<uint> Watched;
Watched named;
RWStructuredBuffer<uint> cast, passed, plain;
globallycoherent float scale; //~ warning: `globallycoherent` applies only to writable resources

uint first(Watched from) { return from[0]; }

[numthreads(1, 1, 1)]
void main() { plain[0] = named[0] + ((Watched)cast)[0] + first(passed); }
