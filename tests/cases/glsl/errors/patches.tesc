#version 450
layout(vertices = 3) out;
layout(location = 0) in vec3 single; //~ error: must be an array
layout(location = 0) out vec3 four[4]; //~ error: has 4 elements, but the stage's layout gives it 3
layout(location = 1) patch in vec3 early; //~ error: `patch` cannot be used on this input
void main() {
    gl_out[0].gl_Position = vec4(0); //~ error: only write its own vertex
}
