#version 460
//@ target: vulkan1.1
// needs: shaderInt8 storagePushConstant8 VK_KHR_8bit_storage VK_KHR_shader_float16_int8
// unnoticed: VK_KHR_shader_float16_int8
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int sum; };
layout(push_constant) uniform Push { int8_t step; };
void main() { sum = int(step * step); }
