//@ expect 0: 7
struct Table { static const int COUNT = 2; static const int steps[COUNT]; };
const int Table::steps[COUNT] = { 5, 7 };
RWStructuredBuffer<int> result : register(u0);
[numthreads(1, 1, 1)] void main() { result[0] = Table::steps[1]; }
