#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

// ``` "]} compile_error!("a comment became code"); <b>[link] http://example.com
struct Option { float self; float Self; float self_; };
struct u32 { int type; int SPIRV; int _padding; vec4 None; };
layout(buffer_reference, std430) buffer Node { Node next; float16_t weight; };

/* {
 * \0 $ */
layout(binding = 0) buffer Default {
    Option match;
    u32 crate;
    Node first;
    float viewProj;
    float view_proj;
    float many[100];
} mod_;

void main() {
    mod_.viewProj = float(mod_.first.next.weight);
}
