#version 450
#include "sea.glsl"

layout(quads, fractional_even_spacing) in;
layout(binding = 1) readonly buffer Waves { Wave waves[]; };
layout(location = 0) in vec2 corner[];
layout(location = 0) out vec3 position;

void main() {
    vec2 uv = gl_TessCoord.xy;
    vec2 place = mix(mix(corner[0], corner[1], uv.x), mix(corner[3], corner[2], uv.x), uv.y);
    position = vec3(place.x, 0.0, place.y);
    for (int i = 0; i < waves.length(); i++) {
        float angle = dot(waves[i].direction, place) + waves[i].phase;
        position.xz += normalize(waves[i].direction) * waves[i].height * cos(angle);
        position.y += waves[i].height * sin(angle);
    }
}
