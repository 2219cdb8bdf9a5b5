#version 450
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
//@ target: vulkan1.3
//@ has: OpTypeFloat 4 Float4E2M1EXT
//@ has: OpBitcastExtractEXT
//@ has: OpConstant %float 6
//@ has: OpConstant %fp4e2m1 -0x1.8p+2
layout(binding = 0) buffer Data { u8vec4 bytes; uint shift; vec4 values; uint8_t packed_; };
void main() {
    fe2m1vec2 pair = unpackFloat2xfe2m1EXT(bytes.x);
    values = vec4(bitcastExtractfe2m1EXT(bytes, shift)) + vec2(pair).xyxy;
    values.x = floate2m1_t(100);
    packed_ = packFloat2xfe2m1EXT(fe2m1vec2(1.5, -6));
}
