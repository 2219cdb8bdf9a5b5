#version 460
//@ target: vulkan1.1
// needs: uniformBufferStandardLayout VK_KHR_uniform_buffer_standard_layout
// unnoticed: VK_KHR_uniform_buffer_standard_layout
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) buffer Data { float sum; };
layout(binding = 1, std430) uniform Weights { float weights[4]; };
void main() { sum = weights[1]; }
