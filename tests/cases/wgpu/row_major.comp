#version 450
// naga does not transpose what is stored to a row-major matrix, and refuses one that is not square.
//@ target: wgpu
//@ uniform 0: 1.0 2.0 0.0 0.0  3.0 4.0 0.0 0.0  5.0 6.0 0.0 0.0
//@ buffer 1: 1 0 0.0*10
//@ expect 1: 1 _ 1.0 3.0 2.0 9.0  2.0 4.0 6.0 8.0 10.0 12.0
layout(binding = 0, row_major) uniform In { mat2x3 given; };
layout(binding = 1, row_major) buffer Out { int one; mat2 square; mat2x3 tall; };
void main() {
    square = mat2(1, 2, 3, 4);
    square[one][one] = 9.0;
    tall[0] = given[0] * 2.0;
    tall[one] = (given * 2.0)[1];
}
