#version 460
//@ target: vulkan1.3
//@ has: OpCapability Float6EXT
//@ has: OpCapability MXInt8EXT
//@ has: OpCapability Float8UnsignedE8M0EXT
//@ has: OpBitcastExtractEXT
//@ has: OpConstant %float 8
//@ has: SaturatedToLargestFloat8NormalConversionEXT
//@ has: OpCapability CooperativeMatrixLayoutsARM
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_ARM_cooperative_matrix_layouts : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { floatue8m0_t scale; floatmxint8_t fixed_point; uint word; float numbers[]; };
void main() {
    numbers[0] = float(scale) * float(unpackFloat8xfe2m1EXT(word)[7]) + float(fixed_point);
    numbers[1] = bitcastExtractfe2m3EXT(uint8_t(word), 2u);
    numbers[2] = float(15.0fue8m0);
    word = packFloat4xfe3m2EXT(fe3m2vec4(bitcastExtractfe3m2EXT(u8vec3(word), 0u), 1.5fe3m2)).x;
    coopmat<float, 3, 16, 16, gl_MatrixUseA> wide;
    coopmat<floate4m3_t, 3, 16, 16, gl_MatrixUseA> narrow;
    coopMatLoad(wide, numbers, 0, 2, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);
    saturatedConvertEXT(narrow, wide);
    coopMatStore(narrow, numbers, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
