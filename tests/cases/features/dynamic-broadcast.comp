#version 460
//@ target: vulkan1.2
// needs: subgroupBroadcastDynamicId
// unnoticed: subgroupBroadcastDynamicId
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Data { uint value, lane; };
void main() { value = subgroupBroadcast(value, lane); }
