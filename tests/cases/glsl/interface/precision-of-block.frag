#version 310 es
precision highp float;
//@ lacks: RelaxedPrecision
layout(binding = 0) uniform mediump Look { vec4 tint; };
layout(location = 0) out vec4 color;
void main() { color = tint; }
