#version 460
// It needs nothing.
layout(binding = 0) buffer Data { uint sum; };
void main() { atomicAdd(sum, 1); }
