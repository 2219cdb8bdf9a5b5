#version 450
//@ flags: -g
//@ has: OpString "...debug_lines.frag"
//@ has: OpSource GLSL 450 %
//@ has: OpLine %... 9
//@ has: OpLine %... 10
layout(location = 0) out vec4 color;
void main() {
    color = gl_FragCoord;
    color *= color;
}
