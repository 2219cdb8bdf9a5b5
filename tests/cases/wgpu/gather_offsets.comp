#version 450
//@ target: wgpu
//@ lacks: ConstOffsets
//@ texture 0: r32f size=4x2 1.0 2.0 3.0 4.0  5.0 6.0 7.0 8.0
//@ sampler 200: nearest
//@ expect 1: 1.0 7.0 2.0 5.0
layout(binding = 0) uniform sampler2D numbers;
layout(binding = 1) buffer Out { vec4 gathered; };
const ivec2 OFFSETS[4] = { ivec2(0, 0), ivec2(2, 1), ivec2(1, 0), ivec2(0, 1) };
void main() { gathered = textureGatherOffsets(numbers, vec2(0.25, 0.5), OFFSETS); }
