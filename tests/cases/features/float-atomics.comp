#version 460
//@ target: vulkan1.1
// needs: shaderBufferFloat32Atomics shaderImageFloat32AtomicAdd shaderSharedFloat32AtomicAdd
// needs: VK_EXT_shader_atomic_float
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Data { float last; };
layout(binding = 1, r32f) uniform image2D heat;
shared float total;
void main() {
    atomicExchange(last, atomicAdd(total, 1.0));
    imageAtomicAdd(heat, ivec2(0), 1.0);
}
