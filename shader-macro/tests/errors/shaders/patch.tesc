#version 450
layout(vertices = 3) out;
layout(location = 0) patch out float level;
void main() { level = 1; }
