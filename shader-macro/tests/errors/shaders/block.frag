#version 450
layout(binding = 0) uniform Scene { mat4 view; int time; } scene;
void main() {}
