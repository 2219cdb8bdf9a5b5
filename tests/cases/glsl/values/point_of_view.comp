#version 450
//@ target: vulkan1.1
//@ image 1: r32ui size=1x1 0
//@ expect 0: 7 1 5 1 8
// A function that takes an image is checked again for each format, as if where it stands.
#extension GL_KHR_shader_subgroup_arithmetic : enable
layout(local_size_x = 1) in;
layout(binding = 0) buffer Out { uint words[]; };
layout(binding = 1, r32ui) uniform uimage2D counts;
uint weigh(vec2 p) { return 7u; }
void note(uimage2D image) {
    words[0] = weigh(ivec2(1, 2));
    words[1] = min(1u, 2u);
    words[2] = subgroupAdd(5u);
    words[3] = uint(1.5 + imageLoad(image, ivec2(0)).x);
}
#extension GL_KHR_shader_subgroup_arithmetic : disable
precision mediump float;
//@ lacks: RelaxedPrecision
uint weigh(uvec2 p) { return 8u; }
uint min(uint a, uint b) { return 9u; }
struct imageLoad { int hides; };
void main() {
    note(counts);
    words[4] = weigh(ivec2(1, 2) == ivec2(0) ? uvec2(0) : uvec2(1));
}
