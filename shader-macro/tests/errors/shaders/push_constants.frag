#version 450
layout(push_constant) uniform Push { vec4 tint; } push;
void main() {}
