#version 450
layout(binding = 0) uniform sampler2D albedo;
void main() { gl_FragDepth = texture(albedo, vec2(0)).x; }
