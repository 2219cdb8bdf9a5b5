#version 450
#include "sea.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec3 corners[];
layout(location = 0) out Surface {
    vec3 position;
    flat vec3 normal;
} surface;

void main() {
    vec3 normal = normalize(cross(corners[2] - corners[0], corners[1] - corners[0]));
    for (int i = 0; i < 3; i++) {
        surface.position = corners[i];
        surface.normal = normal;
        gl_Position = camera.world_to_clip * vec4(corners[i], 1.0);
        EmitVertex();
    }
}
