#version 450
#include "light.glsl"

layout(location = 0) out vec3 position;

void main() {
    position = vec3(falloff(gl_VertexIndex));
    gl_Position = scene.view * vec4(position, 1);
}
