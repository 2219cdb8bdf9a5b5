#version 450

layout(set = 0, binding = 0) uniform Scene { mat4 viewProj; vec4 ambient; } scene;
layout(push_constant) uniform Push { mat4 model; } push;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec2 outUv;

void main() {
    outUv = uv;
    gl_Position = scene.viewProj * push.model * vec4(position, 1);
}
