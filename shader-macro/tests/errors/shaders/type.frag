#version 450
layout(location = 1) flat in ivec2 uv;
void main() {}
