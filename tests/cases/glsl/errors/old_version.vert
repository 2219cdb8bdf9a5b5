#version 120 //~ error: no GLSL of version 120
void main() {}
