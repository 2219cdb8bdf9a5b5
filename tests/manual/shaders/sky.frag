#version 450

layout(binding = 1) uniform Params {
    vec3 zenith;
    float haze;
} params;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(mix(params.zenith, vec3(1), uv.y * params.haze), 1);
}
