#version 450
#include "sea.glsl"

layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 place;

void main() {
    // The grid follows the camera in whole steps, so that the waves do not swim.
    place = corner + floor(camera.eye.xz);
}
