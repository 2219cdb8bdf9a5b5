#version 460
//@ target: vulkan1.2
// needs: shaderInt64 shaderSubgroupExtendedTypes
// unnoticed: shaderSubgroupExtendedTypes
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
layout(binding = 0) buffer Data { int64_t key; bool same; };
void main() { same = subgroupAllEqual(key); }
