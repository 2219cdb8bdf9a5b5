#version 450
//@ target: vulkan1.1
//@ has: OpTypeCooperativeMatrixNV %half %uint_3 %uint_16 %uint_8
//@ has: OpCooperativeMatrixLoadNV ... %uint_16 %true
//@ has: OpCooperativeMatrixMulAddNV
//@ has: OpCooperativeMatrixLengthNV
//@ has: OpAtomicFAddEXT %v2half
//@ has: OpAtomicFMaxEXT %v4half
//@ has: OpSubgroupAnyKHR
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_integer_cooperative_matrix : require
#extension GL_NV_gpu_shader5 : require
#extension GL_NV_shader_atomic_fp16_vector : require
layout(local_size_x = 32) in;
layout(binding = 0) coherent buffer Data { f16vec2 total; float16_t numbers[]; };
layout(binding = 1, rgba16f) uniform image2D brightest;
void main() {
    fcoopmatNV<16, gl_ScopeSubgroup, 16, 8> a;
    coopMatLoadNV(a, numbers, 0, 16, true);
    a = coopMatMulAddNV(a, fcoopmatNV<16, gl_ScopeSubgroup, 8, 8>(icoopmatNV<8, gl_ScopeSubgroup, 8, 8>(2)), a);
    coopMatStoreNV(a, numbers, 0, 16, false);
    if (anyThreadNV(int(a[0]) > a.length())) atomicAdd(total, f16vec2(1));
    imageAtomicMax(brightest, ivec2(0), f16vec4(a[0]));
}
