#version 460
//@ target: vulkan1.3
// It needs nothing.
layout(binding = 0) writeonly uniform image2D target;
void main() { imageStore(target, ivec2(0), vec4(1)); }
