#version 460
//@ target: vulkan1.1
// needs: shaderZeroInitializeWorkgroupMemory VK_KHR_zero_initialize_workgroup_memory
// unnoticed: VK_KHR_zero_initialize_workgroup_memory
#extension GL_EXT_null_initializer : require
//@ 4: OpConstantNull
layout(binding = 0) buffer Data { float sum; };
shared uint count = {};
shared vec2 centre = {};
shared bool found = {};
shared mat2 spread = {};
void main() { sum = count + centre.y + float(found) + spread[1].x; }
