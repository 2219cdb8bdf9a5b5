#version 450
// naga refuses `OpLine` among the types.
//@ target: wgpu
//@ flags: -g
//@ expect 0: 7
layout(binding = 0) buffer Out { int seven; };
int add(int a, int b) { return a + b; }
void main() { seven = add(3, 4); }
