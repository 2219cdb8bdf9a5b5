#version 450
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
//@ target: vulkan1.2
//@ has: OpFDot2MixAcc32VALVE
// The compiler knows neither this capability nor this instruction.
spirv_instruction(extensions = ["SPV_VALVE_mixed_float_dot_product"], capabilities = [6912], id = 6916)
float mixed_dot(f16vec2 a, f16vec2 b, float sum);
layout(constant_id = 0) const uint WIDTH = 2;
layout(binding = 0) buffer Data { f16vec2 halves; float sum; };
void main() {
    // Too short, until it is specialized.
    float sums[WIDTH / 4];
    sums[0] = sum;
    sum = mixed_dot(halves, halves, sums[0]);
}
