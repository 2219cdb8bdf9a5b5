#version 460
//@ target: vulkan1.1
// needs: shaderSharedFloat32AtomicMinMax VK_EXT_shader_atomic_float VK_EXT_shader_atomic_float2
#extension GL_EXT_shader_atomic_float2 : require
shared float least;
void main() { atomicMin(least, 1.0); }
