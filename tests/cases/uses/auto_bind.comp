#version 450
// As with glslc, what is used is numbered first.
//@ flags: -fauto-bind-uniforms
//@ has: OpDecorate %spare Binding 1
//@ expect 0: 7
uniform sampler2D spare;
buffer Result { uint word; };
void main() { word = 7u; }
