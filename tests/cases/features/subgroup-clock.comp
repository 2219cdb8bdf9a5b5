#version 460
//@ target: vulkan1.1
// needs: shaderSubgroupClock VK_KHR_shader_clock
#extension GL_ARB_shader_clock : require
layout(binding = 0) buffer Data { uvec2 now; };
void main() { now = clock2x32ARB(); }
