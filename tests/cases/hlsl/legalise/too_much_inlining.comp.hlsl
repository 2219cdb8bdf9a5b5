// Each level doubles what inlining has to write.
//@ error: inlining makes the shader grow
RWStructuredBuffer<uint> words;
#define TWICE(outer, inner) void outer(RWStructuredBuffer<uint> to) { inner(to); inner(to); }
#define LEVELS(a, b, c, d, e, inner) TWICE(e, inner) TWICE(d, e) TWICE(c, d) TWICE(b, c) TWICE(a, b)
void f0(RWStructuredBuffer<uint> to) { to[0]++; }
LEVELS(f5, f4, f3, f2, f1, f0)
LEVELS(f10, f9, f8, f7, f6, f5)
LEVELS(f15, f14, f13, f12, f11, f10)
LEVELS(f20, f19, f18, f17, f16, f15)
[numthreads(1, 1, 1)]
void main() { f20(words); }
