#version 460
// It needs nothing.
layout(location = 0) out vec4 color;
layout(binding = 0) readonly buffer Data { vec4 tint; };
void main() { color = tint; }
