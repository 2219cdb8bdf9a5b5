#version 310 es
//@ has: OpDecorate %factor Index 1
//@ has: OpFunction %v4float DontInline
#extension GL_KHR_blend_equation_advanced : require
#extension GL_EXT_blend_func_extended : require
#extension GL_EXT_function_control_attributes : require
precision highp float;
layout(blend_support_multiply, blend_support_hsl_hue) out;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 factor;
[[noinline]] vec4 place();
vec4 place() { return gl_FragCoord; }
void main() { color = factor = place(); }
