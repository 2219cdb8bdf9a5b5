#version 450
#extension GL_EXT_spirv_intrinsics : require
//@ buffer 0: -2.5 0.0 0.0
//@ expect 0: -2.5 2.5 -2.5
//@ has: OpLoad %float %... Volatile
//@ lacks: SPV_KHR_shader_clock
spirv_instruction(set = "GLSL.std.450", id = 4) float magnitude(float);
spirv_instruction(id = 61) float load(spirv_by_reference float pointer, spirv_literal int access);
spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056) uvec2 unused(int scope);
layout(binding = 0) buffer Data { float given, positive, loaded; };
void main() {
    positive = magnitude(given);
    loaded = load(given, 1);
}
