#version 140
//@ has: OpDecorate %gl_FragColor Location 0
//@ has: OpDecorate %second Location 1
varying vec4 first; //~ warning: by order, and not by name
in vec4 second; //~ warning: by order, and not by name
void main() { gl_FragColor = first + second; }
