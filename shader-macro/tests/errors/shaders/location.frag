#version 450
layout(location = 2) in vec2 uv;
void main() {}
