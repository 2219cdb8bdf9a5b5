#version 450
// naga drops the outputs in a block, and refuses matrices, arrays and blocks as inputs.
//@ target: wgpu
//@ lacks: OpMemberDecorate
layout(location = 0) in mat2x4 given;
layout(location = 0) out Varyings {
    vec2 pair;
    float more[2];
    int whole;
} passed;
void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0, 1);
    passed.pair = given[0].xy;
    passed.more = float[](given[1].x, given[1].y);
    passed.whole = int(given[1].w);
}
