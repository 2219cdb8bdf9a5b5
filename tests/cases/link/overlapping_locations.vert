#version 450
layout(location = 0) out mat2 frame;
layout(location = 1) out vec2 uv; //~ error: location 1 is used twice
layout(location = 2) out vec2 low;
layout(location = 2, component = 2) out ivec2 high; //~ error: have different types
void main() {}
