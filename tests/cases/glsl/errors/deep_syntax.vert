#version 450
//@ error: this is nested more than 256 deep
#define A(x) ((((((((x))))))))
#define B(x) A(A(A(A(A(A(x))))))
const int deep = B(B(B(B(B(B(1))))));
