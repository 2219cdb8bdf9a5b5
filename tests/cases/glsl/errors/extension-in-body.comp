#version 450
layout(binding = 0) buffer Data { uint a; };
#define READ a = uint(1ul)
void before() { a = uint(1ul); } //~ error: needs
void switched() {
    a = uint(1ul); //~ error: needs
#extension GL_ARB_gpu_shader_int64 : enable
    READ;
    if (a > 0) {
        a = uint(2ul);
#extension GL_ARB_gpu_shader_int64 : disable
    }
    a = uint(3ul); //~ error: needs
    switch (a) {
#extension GL_ARB_gpu_shader_int64 : enable
    case 0:
        a = uint(4ul);
    }
#extension GL_ARB_gpu_shader_int64 : disable
    a =
#extension GL_ARB_gpu_shader_int64 : enable
        uint(5ul);
#extension GL_ARB_gpu_shader_int64 : disable
}
void after() {
    a = uint(6ul); //~ error: needs
#extension GL_ARB_gpu_shader_int64 : enable
}
void enabled() { a = uint(7ul); }
#extension GL_ARB_gpu_shader_int64 : disable
void main() { a = uint(8ul); } //~ error: needs
