#version 450
// A division that its branch guards is neither folded nor run early.
//@ buffer 0: 0 8
//@ expect 0: 0 8 1
//@ 1 -O: OpSelectionMerge
layout(binding = 0) buffer Data { uint divisor, number, result; };
void main() {
    uint d = divisor, n = number, quotient = 1u;
    if (d != 0u) quotient = n / d;
    result = quotient;
}
