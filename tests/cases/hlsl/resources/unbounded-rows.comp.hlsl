//@ target: vulkan1.2
//@ buffer 0: 1
//@ buffer 0: 2
//@ buffer 0: 3
//@ buffer 0: 4
//@ expect 1: 3 2
StructuredBuffer<int> grid[][2] : register(t0);
RWStructuredBuffer<int> result : register(u1);
[numthreads(1, 1, 1)] void main() {
    result[0] = grid[1][0][0];
    result[1] = grid[0][1][0];
}
