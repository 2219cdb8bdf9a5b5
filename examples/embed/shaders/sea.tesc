#version 450
#include "sea.glsl"

layout(vertices = 4) out;
layout(location = 0) in vec2 place[];
layout(location = 0) out vec2 corner[];

float detail(vec2 a, vec2 b) {
    return clamp(200.0 / distance(camera.eye.xz, mix(a, b, 0.5)), 1.0, 32.0);
}

void main() {
    int i = gl_InvocationID;
    corner[gl_InvocationID] = place[i];
    gl_TessLevelOuter[i] = detail(place[(i + 3) % 4], place[i]);
    if (i < 2) {
        gl_TessLevelInner[i] = detail(place[0], place[2]);
    }
}
