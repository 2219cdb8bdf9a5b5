#version 110
//@ flags: -std=310es -finvert-y --strip
//@ has: OpFNegate
//@ lacks: OpName
layout(location = 0) in highp vec4 position;
void main() { gl_Position = position; }
