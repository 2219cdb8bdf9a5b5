#version 450
#extension GL_EXT_function_control_attributes : require
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_gpu_shader5 : require
#extension GL_NV_shader_atomic_fp16_vector : require
layout(binding = 0, rgba16f) uniform image2D four;
[[inline, noinline]] void torn() {} //~ error: cannot be added to
void main() {
    fcoopmatNV<24, 3, 8, 8> odd; //~ error: needs a number of bits
    icoopmatNV<8, 3, 8, 8> whole; //~ error: needs GL_NV_integer_cooperative_matrix
    fcoopmatNV<32, 3, 8, 8> old;
    coopMatMulAdd(old, old, old); //~ error: `(fcoopmatNV<32, 3, 8, 8>,
    coopmat<float, 3, 8, 8, 0>(old); //~ error: cannot construct
    imageAtomicAdd(four, ivec2(0), f16vec2(1)); //~ error: an atomic operation needs an image
}
