#version 450
// An inlined early return becomes a branch or a select, and one at the very end stays a return.
//@ buffer 0: 7
//@ expect 0: 7 4
//@ lacks -O: OpSwitch
//@ 1 -O: OpSelect %
layout(binding = 0) buffer Data { int given, result; };
int halve(int x) {
    if (x < 0) return 0;
    return (x + 1) >> 1;
}
void finish(int x) {
    if (x == 0) return;
    if (x == 1) return;
    result = x;
}
void main() { finish(halve(given)); }
