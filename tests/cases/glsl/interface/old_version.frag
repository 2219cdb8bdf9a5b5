#version 140
//@ has: OpDecorate %gl_FragColor Location 0
//@ has: OpDecorate %second Location 1
varying vec4 first;
in vec4 second;
void main() { gl_FragColor = first + second; }
