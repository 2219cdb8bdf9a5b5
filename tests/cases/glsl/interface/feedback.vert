#version 450
//@ has: OpExecutionMode %main Xfb
//@ has: OpMemberDecorate %Captured 1 Offset 8
//@ has: OpDecorate %captured XfbBuffer 1
//@ has: OpDecorate %captured XfbStride 24
//@ has: OpDecorate %alone XfbStride 32
//@ has: OpDecorate %alone Offset 4
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out Captured { float a; double b; float c; } captured;
layout(xfb_buffer = 2, xfb_stride = 32) out;
layout(location = 3, xfb_offset = 4) out vec2 alone;
void main() { captured.a = alone.x = 1; }
