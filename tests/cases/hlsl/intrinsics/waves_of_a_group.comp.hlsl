//@ target: vulkan1.1
//@ expect 0: 1 10
RWStructuredBuffer<uint> results;
[numthreads(1, 1, 1)]
void main() {
    results[0] = GetGroupWaveCount();
    results[1] = GetGroupWaveIndex() + 10;
}
