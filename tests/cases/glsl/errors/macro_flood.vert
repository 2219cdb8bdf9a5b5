#version 450
//@ error: make too much text
#define A x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x
#define F(a) a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a
F(F(F(F(A))))
