//@ target: vulkan1.1
RWStructuredBuffer<float> data;
[numthreads(1, 1, 1)] void main() { data[0] = WaveActiveBitOr(data[1]); } //~ error: needs integers
