#version 450
//@ flags: -finvert-y
//@ 2: OpFNegate
layout(points) in;
layout(line_strip, max_vertices = 2) out;
void main() {
    gl_Position = gl_in[0].gl_Position;
    EmitVertex();
    gl_Position = vec4(1);
    EmitVertex();
}
