#version 450
// An instruction's name tells how it reads its operands, also when they are constants.
//@ expect 0: 1 -1 -1 1 1 -1 -3 1 -1
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) buffer Data { uint results[]; };
spirv_instruction(set = "GLSL.std.450", id = 42) uint signedMax(uint a, uint b);
spirv_instruction(set = "GLSL.std.450", id = 41) int unsignedMax(int a, int b);
spirv_instruction(set = "GLSL.std.450", id = 7) uint signOf(uint a);
spirv_instruction(set = "GLSL.std.450", id = 5) uint magnitude(uint a);
spirv_instruction(id = 177) bool signedLess(uint a, uint b);
spirv_instruction(id = 195) uint arithmeticShift(uint a, uint b);
spirv_instruction(id = 135) uint signedQuotient(uint a, uint b);
spirv_instruction(id = 194) int logicalShift(int a, int b);
spirv_instruction(id = 111) float fromSigned(uint a);
void main() {
    results[0] = signedMax(~0u, 1u);
    results[1] = unsignedMax(-1, 1);
    results[2] = signOf(~0u);
    results[3] = magnitude(~0u);
    results[4] = uint(signedLess(~0u, 0u));
    results[5] = arithmeticShift(~0u, 4u);
    results[6] = signedQuotient(uint(-6), 2u);
    results[7] = logicalShift(-1, 31);
    results[8] = int(fromSigned(~0u));
}
