#version 450
#pragma shader_stage(compute)
void main() {}
