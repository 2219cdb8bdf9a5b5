#version 450
// naga drops the offset of a fetch.
//@ target: wgpu
//@ texture 0: r32f size=2x2 1.0 2.0 3.0 4.0
//@ texture 1: r32f size=2x1 layers=2 5.0 6.0 7.0 8.0
//@ sampler 201: nearest
//@ expect 2: 4.0 3.0 8.0 7.0
layout(binding = 0) uniform sampler2D flat_image;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) buffer Out { float results[]; };
void main() {
    results[0] = texelFetchOffset(flat_image, ivec2(0), 0, ivec2(1, 1)).x;
    results[1] = texelFetchOffset(flat_image, ivec2(1), 0, ivec2(-1, 0)).x;
    results[2] = texelFetchOffset(layers, ivec3(0, 0, 1), 0, ivec2(1, 0)).x;
    // The layer is rounded, not truncated.
    results[3] = textureLod(layers, vec3(0.25, 0.5, 0.75), 0.0).x;
}
