#version 450
//@ has: DepthReplacing
layout(location = 0) out float color;
void main() { color = gl_FragDepth; }
