#version 450

layout(location = 0) in vec2 uv;
layout(location = 0, component = 2) in float depth;
layout(location = 1) in mat2x3 frame;
layout(location = 4) in uvec4 joints;

void main() {}
