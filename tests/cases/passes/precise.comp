#version 450
// Nothing is regrouped, and an operation that is precise does not give way to one that is not.
//@ buffer 0: 1.0 3.0
//@ expect 1: 0.0 3.0 4.0
//@ 4 -O: NoContraction
//@ 2 -O: OpFMul
layout(binding = 0) buffer In { float a, b; };
layout(binding = 1) buffer Out { float lost, loose, exact; };
void main() {
    float x = a, y = b;
    precise float absorbed = (x + 1e10) - 1e10;
    lost = absorbed;
    loose = x * y;
    precise float sum = x * y + x;
    exact = sum;
}
