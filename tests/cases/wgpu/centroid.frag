#version 450
//@ target: wgpu
layout(location = 0) centroid in vec4 lost; //~ warning: at the center of the pixel
layout(location = 1) noperspective centroid in vec4 kept;
layout(location = 0) out vec4 color;
void main() { color = lost + kept; }
