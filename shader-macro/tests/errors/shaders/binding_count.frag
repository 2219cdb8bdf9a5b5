#version 450
layout(binding = 1) uniform sampler2D heights[3];
void main() {}
