#version 450
//@ flags: -fauto-bind-uniforms -fauto-map-locations
//@ has: OpDecorate %wood Binding 1
//@ has: OpDecorate %frame Location 2
//@ has: OpDecorate %uv Location 4
uniform sampler2D wood;
layout(binding = 0) uniform sampler2D stone;
in mat2 frame;
layout(location = 1) in float weight;
in vec2 uv;
out vec4 color;
void main() { color = texture(wood, frame * uv) + texture(stone, uv) * weight; }
