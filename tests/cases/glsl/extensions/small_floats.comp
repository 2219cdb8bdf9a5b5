#version 450
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
//@ target: vulkan1.3
//@ has: OpTypeFloat 16 BFloat16KHR
//@ has: OpTypeFloat 8 Float8E4M3EXT
//@ has: OpCapability BFloat16DotProductKHR
//@ has: OpConstant %float 256
//@ has: OpConstant %float 448
layout(binding = 0) buffer Data { bf16vec4 brain; fe4m3vec2 narrow; floate5m2_t wide; vec2 plain; uint8_t bits; };
void main() {
    brain.x = dot(brain, bf16vec4(1.5));
    saturatedConvertEXT(narrow, plain);
    plain = narrow;
    plain.x = bfloat16_t(257);
    bits = floate5m2BitsToUintEXT(wide);
    wide = floate5m2_t(brain.y);
}
