#version 450
void main() { � } //~ error: these bytes are not text
