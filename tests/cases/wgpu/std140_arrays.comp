#version 450
// naga loses a stride with padding on the way to WGSL, and refuses a std140 `mat2`.
//@ target: wgpu
//@ uniform 0: 1.0 @16 2.0 @32 3.0 @48 4.0 @64 5.0 6.0 @80 7.0 8.0 @96 2
//@ expect 1: 3.0 4.0 7.0 8.0 10.0 _
layout(binding = 0) uniform In { float weights[4]; mat2 turn; int index; };
layout(binding = 1) buffer Out { float picked, last; vec2 column; float sum; };
float total(float all[4]) { return all[0] + all[1] + all[2] + all[3]; }
void main() {
    picked = weights[index];
    last = weights[3];
    column = turn[index - 1];
    sum = total(weights);
}
