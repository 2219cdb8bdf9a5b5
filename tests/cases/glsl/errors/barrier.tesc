#version 450
layout(vertices = 3) out;
void wait() { barrier(); } //~ error: must be called in `main` itself
void main() {}
