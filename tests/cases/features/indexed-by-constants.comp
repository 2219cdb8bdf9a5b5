#version 460
// It needs nothing.
layout(constant_id = 0) const int CHOSEN = 1;
layout(binding = 0) buffer Sums { float sums[]; } all[2];
void main() { all[CHOSEN].sums[gl_LocalInvocationIndex] = all[0].sums[0]; }
