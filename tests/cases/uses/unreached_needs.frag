#version 450
#extension GL_EXT_spirv_intrinsics : require
#extension GL_AMD_gcn_shader : require
// A function that is never called asks for no capability or extension.
//@ 1: OpCapability
//@ lacks: OpExtension
spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056)
uvec2 clock(int scope);
float never() { return float(clock(3).x) + cubeFaceIndexAMD(vec3(1)); }
void main() {}
