// A buffer's index is a `uint`.
//@ has: OpAccessChain ... %uint_4294967295
RWStructuredBuffer<uint> words : register(u0);
[numthreads(1, 1, 1)] void main() { words[0] = words[-1]; }
