#version 450
//@ buffer 0: 2
//@ expect 1: 2 3 6 4.0 20 3 f64 @24 0.1 -0.1
layout(binding = 0) buffer In { int two; };
layout(binding = 1) buffer Out { int rows, columns, last; float corner; int global, outer; double tenth, negative; };

struct Shape { mat2 basis; int sides[2]; };
const int TABLE[][] = { { 1, 2, 3 }, { 4, 5, 6 } };
int scaled = two * 10;
int implicit[];

void main() {
    rows = TABLE.length();
    columns = TABLE[0].length();
    last = TABLE[two - 1][two];
    Shape shape = { { { 1, two }, vec2(3, two * 2) }, { 3, 4, } };
    corner = shape.basis[1][1];
    implicit[3] = scaled;
    global = implicit[3];
    int x = 3;
    {
        int x = x;
        outer = x;
    }
    tenth = 0.1;
    negative = -0.1;
}
//@ has: OpConstant %double 0.10000000000000001
