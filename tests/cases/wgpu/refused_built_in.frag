#version 450
//@ target: wgpu
layout(location = 0) out vec4 color;
void main() { color = vec4(gl_Layer); } //~ error: the built-in input `Layer`
