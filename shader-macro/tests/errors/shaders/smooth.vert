#version 450
layout(location = 0) out float depth;
void main() { gl_Position = vec4(depth = 1); }
