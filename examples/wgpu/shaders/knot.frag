#version 450

// wgpu has no combined samplers, so this one is split in two.
layout(binding = 1) uniform sampler2D marble;

layout(location = 0) in Surface {
    vec3 position;
    vec3 normal;
    vec2 uv;
} surface;

layout(location = 0) out vec4 color;

const vec3 TO_LIGHT = normalize(vec3(-0.5, 0.8, 0.6));

void main() {
    vec3 normal = normalize(surface.normal);
    vec3 lit = texture(marble, surface.uv).rgb * (0.06 + max(dot(normal, TO_LIGHT), 0.0));
#ifdef POLISHED
    vec3 to_eye = normalize(-surface.position);
    float highlight = pow(max(dot(normal, normalize(TO_LIGHT + to_eye)), 0.0), 60.0);
    float rim = pow(1.0 - max(dot(normal, to_eye), 0.0), 3.0);
    lit = 0.6 * lit + highlight + rim * vec3(0.9, 0.45, 0.15);
#endif
    color = vec4(lit, 1);
}
