//@ buffer 0: 10
//@ buffer 0: 11
//@ buffer 0: 12
//@ buffer 0: 13
//@ buffer 0: 14
//@ buffer 0: 15
//@ buffer 1: 1 2 0 0
//@ expect 1: 15 12 14 2
StructuredBuffer<uint> grid[2][3] : register(t0);
RWStructuredBuffer<uint> data : register(u1);
uint middle(StructuredBuffer<uint> row[3]) { return row[1][0]; }
[numthreads(1, 1, 1)]
void main() {
    uint i = data[0], j = data[1];
    data[0] = grid[i][j][0];
    data[1] = grid[0][2][0];
    data[2] = middle(grid[i++]);
    data[3] = i;
}
