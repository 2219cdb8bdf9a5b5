//@ expect 0: 10 21
RWStructuredBuffer<uint> result;
[numthreads(2, 1, 1)]
void main(uint3 a : SV_DispatchThreadID, int b : SV_DispatchThreadID) { result[a.x] = 10 + 11 * b; }
