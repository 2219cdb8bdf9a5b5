#version 450
//@ has: OpExecutionMode %main InputLinesAdjacency
//@ has: OpExecutionMode %main OutputTriangleStrip
//@ has: OpTypeArray %Varyings %uint_4
//@ has: OpTypeArray %float %uint_3
//@ has: OpCapability ClipDistance
//@ lacks: PointSize
//@ has: OpMemberDecorate %Varyings 1 Location 3
in gl_PerVertex { vec4 gl_Position; } gl_in[];
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[]; };
layout(location = 1) in Varyings { mat2 a; vec4 b; layout(location = 7) vec4 c; } varyings[];
layout(lines_adjacency) in;
layout(points, triangle_strip, max_vertices = 4) out;
void main() {
    for (int i = 0; i < gl_in.length(); i++) {
        gl_Position = gl_in[i].gl_Position;
        gl_ClipDistance[2] = varyings[i].b.x;
        EmitVertex();
    }
}
