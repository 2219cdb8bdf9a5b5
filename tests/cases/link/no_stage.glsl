#version 450
//@ error: cannot tell the stage
void main() {}
