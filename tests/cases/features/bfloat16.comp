#version 460
//@ target: vulkan1.3
// needs: shaderBFloat16Type storageBuffer16BitAccess VK_KHR_shader_bfloat16
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer Data { float wide; bfloat16_t narrow; };
void main() { wide = float(narrow); }
