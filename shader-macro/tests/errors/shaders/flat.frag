#version 450
layout(location = 0) flat in float depth;
void main() {}
