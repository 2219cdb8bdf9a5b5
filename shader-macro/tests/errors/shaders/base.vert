#version 450
layout(binding = 0) uniform Scene { mat4 view; float time; } scene;
layout(binding = 1) uniform sampler2D heights[2];
layout(push_constant) uniform Push { vec2 shift; } push;
layout(location = 0) out vec3 normal;
layout(location = 1) out vec2 uv;
void main() { normal = vec3(uv = vec2(0), 1); }
