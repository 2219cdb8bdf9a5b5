#version 450
//@ flags: -fpreserve-bindings
//@ has -O: Binding 3$
layout(binding = 3) uniform sampler2D unused;
void main() {}
