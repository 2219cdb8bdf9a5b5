#version 460
//@ target: vulkan1.1
// needs: shaderInt64 shaderSubgroupExtendedTypes VK_KHR_shader_subgroup_extended_types
// unnoticed: VK_KHR_shader_subgroup_extended_types
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
layout(binding = 0) buffer Data { int64_t sum; };
void main() { sum = subgroupAdd(sum); }
