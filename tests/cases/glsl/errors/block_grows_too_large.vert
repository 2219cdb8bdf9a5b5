#version 450
//@ error: too large
out float gl_ClipDistance[];
void main() {
    gl_ClipDistance[2000000000] = 0.0;
    gl_CullDistance[0] = 4.0;
}
