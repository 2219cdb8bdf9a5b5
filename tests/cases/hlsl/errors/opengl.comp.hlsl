//@ target: opengl
//@ error: HLSL cannot be compiled for OpenGL
[numthreads(1, 1, 1)] void main() {}
