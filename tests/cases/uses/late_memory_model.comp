#version 450
// The model holds for all code, also for what stands before the function that asks for it.
//@ target: vulkan1.2
//@ has: OpMemoryModel Logical Vulkan
//@ lacks: VulkanMemoryModelDeviceScope
//@ has: OpImageRead ... MakeTexelVisible|NonPrivateTexel %uint_5
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint count; };
layout(binding = 1, r32ui) coherent uniform uimage2D picture;
void early() { atomicAdd(count, imageLoad(picture, ivec2(0)).x); }
void late() { atomicAdd(count, 1, gl_ScopeQueueFamily, 0, 0); }
void main() { early(); late(); }
