#version 460
//@ target: vulkan1.2
// needs: shaderBufferInt64Atomics shaderInt64
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_ARB_gpu_shader_int64 : require
layout(binding = 0) buffer Data { uint64_t total; };
void main() { atomicMax(total, 7ul); }
