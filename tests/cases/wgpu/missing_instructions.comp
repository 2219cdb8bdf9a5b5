#version 450
//@ target: wgpu
//@ buffer 0: 0xffffffff 6 -3 2.5
//@ expect 1: 5 1  7 1  5 0xfffffffa  -1 -18  2 1 2  2 0.625 0.5 2.0
layout(binding = 0) readonly buffer In { uint big, six; int negative; float number; };
layout(binding = 1) buffer Out { uint u[6]; int s[6]; float f[3]; };
void main() {
    u[0] = uaddCarry(big, six, u[1]);
    u[2] = usubBorrow(six, big, u[3]);
    umulExtended(big, six, u[4], u[5]);
    imulExtended(negative, int(six), s[0], s[1]);
    s[2] = findMSB(six);
    s[3] = findLSB(six);
    s[4] = bitCount(six);
    f[0] = frexp(number, s[5]);
    f[1] = modf(number, f[2]);
}
