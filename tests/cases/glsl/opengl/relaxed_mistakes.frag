#version 450
//@ flags: -R
uniform float gain = 2.0; //~ warning: no initial values //~ error: needs a binding
layout(binding = 0) uniform sampler2D sheet;
layout(binding = 0) uniform Block { vec2 uv; }; //~ warning: cannot share binding 0
layout(binding = 3) uniform sampler2DRect pixels; //~ warning: no Vulkan device
struct Pair { sampler2D sheet; float gain; };
uniform Pair many[3000]; //~ error: at most 4096 parts
void main() {}
