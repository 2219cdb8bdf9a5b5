#version 450
#include "sea.glsl"

layout(local_size_x = 64) in;
layout(binding = 1) buffer Waves { Wave waves[]; };

const float GRAVITY = 9.81;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < waves.length()) {
        waves[i].phase = -sqrt(GRAVITY * length(waves[i].direction)) * camera.seconds;
    }
}
