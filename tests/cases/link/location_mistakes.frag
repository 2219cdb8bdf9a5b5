#version 450
layout(location = 0) in vec2 smoothly;
layout(location = 0, component = 2) flat in vec2 flatly; //~ error: must be interpolated alike
layout(location = 4090) in vec4 many[8]; //~ error: beyond the last location
void main() {}
