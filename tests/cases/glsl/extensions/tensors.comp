#version 460
//@ target: vulkan1.3
//@ has: OpTypeTensorViewNV %uint_2 %false %uint_1 %uint_0
//@ has: OpTypeTensorLayoutNV %uint_2 %clamp
//@ has: OpCooperativeMatrixLoadTensorNV ... None TensorView|DecodeFunc ... %decode
//@ has: OpCooperativeMatrixLoadTensorNV ... DecodeFunc|DecodeVectorFunc %decode... %decodeTwo
//@ has: OpCooperativeMatrixStoreTensorNV ... MakePointerAvailable|NonPrivatePointer ... None
//@ has: OpCooperativeMatrixReduce... Row %larger
//@ has: OpCooperativeMatrixTransposeNV
//@ 1: OpCooperativeMatrixConvert
//@ has -O: OpCooperativeMatrixPerElementOp... %scaled
//@ has --emit=reflection: "name": "Scales"
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x_id = 1) in;
layout(constant_id = 0) const uint clamp = gl_CooperativeMatrixClampModeConstantNV;
layout(binding = 0) readonly buffer Packed { uint blocks[]; };
layout(binding = 1) coherent buffer Results { float16_t results[]; };
layout(binding = 2) uniform Scales { float scale; };
layout(buffer_reference) buffer Block { uint bits; };

#define MATRIX(T, use) coopmat<T, gl_ScopeWorkgroup, 32, 32, gl_MatrixUse##use>

float decode(const in Block block, const in uint outer[2], const in uint inner[2]) {
    return float(block.bits >> inner[1] & 1);
}
vec2 decodeTwo(const in Block block, const in uint outer[2], const in uint inner[2]) {
    return vec2(decode(block, outer, inner), block.bits >> inner[1] & 2);
}
float larger(const in float a, const in float b) { return max(a, b); }
float scaled(const in uint row, const in uint column, const in float x, const in float most, const in int bias) {
    if (row > column) return 0;
    return x * scale / most + bias;
}

void main() {
    tensorLayoutNV<2, clamp> whole = createTensorLayoutNV(2, clamp);
    whole = setTensorLayoutDimensionNV(setTensorLayoutBlockSizeNV(whole, 1, 32), 256, 256);
    tensorViewNV<2, false, 1, 0> transposed = createTensorViewNV(2, false, 1, 0);
    MATRIX(float, Accumulator) sums, largest;
    coopMatLoadTensorNV(sums, blocks, 0, sliceTensorLayoutNV(whole, 0, 32, -1, 32), transposed, decode);
    coopMatLoadTensorNV(largest, blocks, 4, whole, decode, decodeTwo);
    coopMatReduceNV(largest, largest, gl_CooperativeMatrixReduceRowNV, larger);
    coopMatPerElementNV(sums, sums, scaled, largest, 1);
    MATRIX(float, B) b;
    coopMatTransposeNV(b, sums);
    sums = coopMatMulAdd(MATRIX(float, A)(sums), b, largest);
    coopMatStoreTensorNV(MATRIX(float16_t, A)(sums), results, 0, whole);
}
