#version 450
//@ target: wgpu
layout(points) in;
layout(points, max_vertices = 1) out;
void main() {} //~ error: wgpu does not support this stage
