#version 450
layout(triangles) in;
layout(location = 0) in float level[];
void main() {}
