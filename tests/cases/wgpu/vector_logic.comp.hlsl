// naga has `&&` and `||` only for scalars.
//@ target: wgpu
//@ buffer 300: 0 0 1 1  0 1 0 1
//@ expect 300: 0 0 0 1  0 1 1 1
RWStructuredBuffer<uint4> data : register(u0);
[numthreads(1, 1, 1)]
void main() {
    bool4 left = data[0], right = data[1];
    data[0] = and(left, right);
    data[1] = or(left, right);
}
