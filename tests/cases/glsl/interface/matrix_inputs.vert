#version 450
//@ has: OpDecorate %placement Location 1
//@ has: OpDecorate %wide Location 5
//@ has: OpDecorate %tint Location 9
//@ has: OpMemberDecorate %gl_PerVertex 0 Invariant
//@ lacks: OpCapability ClipDistance
layout(location = 1) in mat4x3 placement;
layout(location = 5) in dmat2x4 wide;
layout(location = 9) in mat2 tint[2];
invariant gl_Position;
void main() { gl_Position = vec4(placement * vec4(wide[1]), tint[1][0].x); }
