#version 450
#define SAME(a) a
void main() {}
SAME(1 //~ error: has no closing `)`
