#version 450
layout(binding = 0) uniform sampler2D decal;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;
void main() { color = at.x > 0.5 ? texture(decal, at) : vec4(0); }
