#version 450
// naga would compare at level 0.
//@ target: wgpu
layout(binding = 0) uniform sampler2DShadow depths;
layout(binding = 1) buffer Out { float lit; };
void main() {
    lit = textureLod(depths, vec3(0.5), 1.0); //~ error: wgpu does not support depth comparison at a level other than 0
}
