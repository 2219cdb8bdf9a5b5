#version 450
#include "start.glsl"

layout(local_size_x = 1) in;
layout(binding = 0) buffer Counter { uint count; };

void main() {
    count = START + STEP;
#ifdef TWICE
    count *= 2;
#endif
}
