#version 450
out gl_PerVertex {
    patch vec4 gl_Position; //~ error: `patch` cannot be used on this output of a vertex shader
};
void main() {}
