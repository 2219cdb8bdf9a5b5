#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(binding = 0) uniform sampler2D maps[2][COUNT]; //~ error: must have constant lengths
void main() {}
