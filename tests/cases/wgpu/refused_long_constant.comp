#version 450
#extension GL_ARB_gpu_shader_int64 : require
//@ target: wgpu
layout(constant_id = 0) const int64_t STEP = 1;
layout(binding = 0) buffer Data { int64_t total; };
void main() { total += STEP; } //~ error: specialization constants of 64-bit integers
