#version 450
// naga computes `OpSMod` through a float, which is wrong above 2^24.
//@ target: wgpu
//@ buffer 0: 2000000001 7 16777217 10
//@ expect 1: 6 7 6 7
//@ lacks: OpSMod
layout(binding = 0) readonly buffer In { int a, b, c, d; };
layout(binding = 1) writeonly buffer Out { int first, second; ivec2 both; };
void main() {
    first = a % b;
    second = c % d;
    both = ivec2(a, c) % ivec2(b, d);
}
