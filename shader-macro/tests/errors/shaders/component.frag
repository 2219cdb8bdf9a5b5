#version 450
layout(location = 1, component = 2) in float depth;
void main() {}
