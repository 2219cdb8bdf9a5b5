#version 450
//@ target: opengl
uniform vec4 nowhere; //~ error: needs `layout(location = ..)`
layout(location = 1) uniform vec4 pair[2];
layout(location = 2) uniform mat4 third; //~ error: `location = 2` is defined twice
void main() {}
