#version 330 //~ error: a compute shader needs `#version 420`
void main() {}
