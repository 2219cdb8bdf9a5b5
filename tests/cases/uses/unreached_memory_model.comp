#version 450
// What is never called does not switch on the Vulkan memory model, nor change what is.
//@ target: vulkan1.2
//@ has: OpMemoryModel Logical GLSL450
//@ 1: OpCapability
//@ has: OpAtomicIAdd ... %uint_1 %uint_0 %uint_2
//@ has: OpDecorate %picture Coherent
//@ lacks: Texel
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
layout(binding = 0) buffer Data { uint count; };
layout(binding = 1, r32ui) coherent uniform uimage2D picture;
void matrices(coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> given) {
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> copy = given;
}
void scopes() { atomicAdd(count, 1, gl_ScopeQueueFamily, 0, 0); }
void main() { imageStore(picture, ivec2(0), imageLoad(picture, ivec2(atomicAdd(count, 2)))); }
