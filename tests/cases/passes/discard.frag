#version 450
// A function that discards is not inlined into a loop's step, where SPIR-V has no way out.
//@ 1 -O: OpFunctionCall
//@ has -O: OpKill
layout(location = 0) in float limit;
layout(location = 0) out float sum;
float next(float x) {
    if (x > limit) discard;
    return x + 1.0;
}
void main() {
    sum = 0.0;
    for (float x = 0.0; x < 4.0; x = next(x)) sum += x;
}
