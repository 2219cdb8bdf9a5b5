#version 450
//@ target: vulkan1.2
// Floats of 32 bits round towards zero and those of 64 are flushed, so the device computes them.
//@ has -O: OpFAdd %float %float_16777218 %float_1
//@ has -O: OpConvertSToF %float %int_16777219
//@ has -O: OpFMul %double ... %double_1
//@ has -O: OpConstant %half 0x1.8p+1
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
spirv_execution_mode(capabilities = [4468], 4463, 32);
spirv_execution_mode(capabilities = [4465], 4460, 64);
layout(binding = 0) buffer Data { double wide; float sum, converted; float16_t narrow; };
void main() {
    float big = 16777218.0, one = 1.0;
    int odd = 16777219;
    float16_t two = 2.0hf;
    sum = big + one;
    converted = float(odd);
    wide *= 1.0lf;
    narrow = two + 1.0hf;
}
