#version 450
layout(binding = 0) uniform sampler2D albedo;
void main() {}
