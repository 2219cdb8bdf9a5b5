#version 450
//@ target: wgpu
//@ texture 0: depth size=2x1 0.25 0.75
//@ sampler 200: less
//@ expect 1: 0.0 1.0
layout(binding = 0) uniform sampler2DShadow depths;
layout(binding = 1) buffer Out { float left, right; };
float lit(sampler2DShadow map, float u) { return textureLod(map, vec3(u, 0.5, 0.5), 0.0); }
void main() {
    left = lit(depths, 0.25);
    right = lit(depths, 0.75);
}
