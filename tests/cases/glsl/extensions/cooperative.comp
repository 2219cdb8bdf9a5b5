#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_bfloat16 : require
//@ target: vulkan1.3
//@ has: OpCooperativeMatrixMulAddKHR
//@ has: OpCooperativeMatrixLengthKHR
//@ has: OpMatrixTimesScalar
//@ has: OpCapability BFloat16CooperativeMatrixKHR
layout(local_size_x = 32) in;
layout(constant_id = 0) const int K = 16;
layout(binding = 0) buffer Data { float16_t data[]; };
#define SUMS(T) coopmat<T, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>
void main() {
    coopmat<float16_t, gl_ScopeSubgroup, 16, K, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, K, 16, gl_MatrixUseB> b;
    coopMatLoad(a, data, 0, K, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, data, 256, K, gl_CooperativeMatrixLayoutColumnMajor);
    SUMS(float) sums = coopMatMulAdd(a, b, SUMS(float)(0));
    sums += -sums * 2.0;
    for (int i = 0; i < sums.length(); i++) sums[i] = abs(sums[i]);
    coopMatStore(SUMS(float16_t)(SUMS(bfloat16_t)(sums)), data, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
