#version 450
// naga shifts by the operand's type, not by the opcode.
//@ target: wgpu
//@ buffer 0: -16 0xfffffff0 2
//@ expect 1: 0x3ffffffc -4 -4 0x3ffffffc -64
layout(binding = 0) readonly buffer In { int s; uint u; int by; };
layout(binding = 1) buffer Out { int results[]; };
void main() {
    results[0] = int(uint(s) >> by);
    results[1] = int(u) >> by;
    results[2] = s >> uint(by);
    results[3] = int(u >> by);
    results[4] = s << by;
}
