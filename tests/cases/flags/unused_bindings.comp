#version 450
//@ lacks -O: Binding 3$
layout(binding = 3) uniform sampler2D unused;
void main() {}
