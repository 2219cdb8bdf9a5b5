#version 450
#include "sea.glsl"

layout(binding = 2) uniform samplerCube sky;
layout(location = 0) in Surface {
    vec3 position;
    flat vec3 normal;
} surface;
layout(location = 0) out vec4 color;

const vec3 DEEP = vec3(0.0, 0.05, 0.12);

void main() {
    vec3 view = normalize(surface.position - camera.eye);
    float fresnel = 0.02 + 0.98 * pow(1.0 - abs(dot(view, surface.normal)), 5.0);
    color = vec4(mix(DEEP, texture(sky, reflect(view, surface.normal)).rgb, fresnel), 1.0);
#ifdef FOAM
    color.rgb += smoothstep(FOAM, 1.0, surface.position.y);
#endif
}
