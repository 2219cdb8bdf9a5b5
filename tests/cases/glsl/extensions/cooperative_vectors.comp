#version 460
//@ target: vulkan1.3
//@ has: OpCapability CooperativeVectorTrainingNV
//@ lacks: LongVectorEXT
//@ has: OpTypeVectorIdEXT %half %uint_16
//@ has: OpCooperativeVectorMatrixMulNV ... MatrixBSignedComponentsKHR|MatrixResultSignedComponentsKHR
//@ has: OpCooperativeVectorMatrixMulAddNV
//@ has: OpCooperativeVectorLoadNV ... %ulong_64
//@ has: OpExecutionMode %main Shader64BitIndexingEXT
//@ has: OpArrayLength %ulong
//@ has: OpUConvert %ulong
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_64bit_indexing : require
#pragma shader_64bit_indexing
#pragma promote_uint32_indices
layout(constant_id = 0) const uint N = 8;
layout(binding = 0) readonly buffer Weights { float16_t weights[]; };
layout(binding = 1) buffer Data { uint data[]; };
void main() {
    const int HALF = gl_ComponentTypeFloat16NV, BYTE = gl_ComponentTypeSignedInt8NV;
    coopvecNV<float16_t, 16> given;
    coopvecNV<float16_t, N> hidden;
    coopVecLoadNV(given, data, 64ul);
    coopVecMatMulAddNV(hidden, given, HALF, weights, 0, HALF, weights, 512, HALF, N, 16,
        gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 32);
    hidden = tanh(max(hidden, coopvecNV<float16_t, N>(0)) * 0.5hf);
    coopvecNV<int, 4> scores;
    coopVecMatMulNV(scores, coopvecNV<int, N>(hidden), BYTE, weights, 1024, BYTE, 4, N, 2, false, 0);
    coopVecStoreNV(scores >> coopvecNV<int, 4>(ivec2(1, 2), 3, 4), data, 0);
    coopVecOuterProductAccumulateNV(given, hidden, data, 128, 0, 3, HALF);
    coopVecReduceSumAccumulateNV(hidden, data, 16);
    data[gl_GlobalInvocationID.x] = uint(data.length64() >> 32);
}
