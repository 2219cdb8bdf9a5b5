#version 450

/// Where the knot is seen from.
layout(binding = 0) uniform Camera {
    mat4 model_to_view;
    mat4 view_to_clip;
} camera;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out Surface {
    vec3 position;
    vec3 normal;
    vec2 uv;
} surface;

void main() {
    vec4 seen = camera.model_to_view * vec4(position, 1);
    surface.position = seen.xyz;
    surface.normal = mat3(camera.model_to_view) * normal;
    surface.uv = uv;
    gl_Position = camera.view_to_clip * seen;
}
