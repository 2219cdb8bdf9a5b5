#version 450
// naga takes `OpFUnordNotEqual` to be ordered, and has no WGSL for `isnan` and `isinf`.
//@ target: wgpu
//@ buffer 0: nan 1.0 inf
//@ expect 1: 1 0 1 1 0 1 0 inf
layout(binding = 0) readonly buffer In { float odd, one, huge; };
layout(binding = 1) buffer Out { bool results[7]; float infinity; };
void main() {
    results = bool[](odd != one, odd == one, !(odd < one), isnan(odd), isnan(huge), isinf(huge), isinf(odd));
    infinity = uintBitsToFloat(0x7f800000u);
}
