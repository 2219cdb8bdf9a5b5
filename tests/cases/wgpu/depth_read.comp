#version 450
// A depth texture that is also read without comparing.
//@ target: wgpu
//@ texture 0: depth size=2x1 0.25 0.75
//@ sampler 1: less
//@ expect 2: 0.75 0.0 0.0 1.0  1.0 0.0 0.0 0.0
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2D depths;
layout(binding = 1) uniform samplerShadow nearer;
layout(binding = 2) buffer Out { vec4 texel; float lit; };
void main() {
    texel = texelFetch(depths, ivec2(1, 0), 0);
    lit = textureLod(sampler2DShadow(depths, nearer), vec3(0.75, 0.5, 0.5), 0.0);
}
