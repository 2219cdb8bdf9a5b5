#version 460
//@ target: vulkan1.3
// needs: shaderSubgroupRotate shaderSubgroupRotateClustered VK_KHR_shader_subgroup_rotate
#extension GL_KHR_shader_subgroup_rotate : require
layout(binding = 0) buffer Data { uint value; };
void main() { value = subgroupClusteredRotate(value, 1, 4); }
