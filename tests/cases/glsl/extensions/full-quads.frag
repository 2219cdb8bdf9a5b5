#version 450
#extension GL_EXT_shader_quad_control : require
// The mode alone needs no subgroup operation, and so no SPIR-V 1.3.
//@ has: OpExecutionMode %main RequireFullQuadsKHR
layout(full_quads) in;
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0); }
