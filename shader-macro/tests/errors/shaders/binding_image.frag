#version 450
layout(binding = 1) uniform samplerCube heights[2];
void main() {}
