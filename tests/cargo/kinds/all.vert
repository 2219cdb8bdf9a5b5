#version 450

layout(location = 0) in vec2 position;
layout(location = 1) in uint flags;
layout(location = 2) in ivec3 cell;
layout(location = 0) out vec2 uv;

void main() {
    uv = position;
    gl_Position = vec4(cell, flags);
}
