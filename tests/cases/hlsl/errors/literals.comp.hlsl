static const int letters = 'ab'; //~ error: exactly one character
[numthreads(1, 1, 1)] void main() {
    sqrt<float>(1); //~ error: takes no template arguments
}
void draw(struct S { int a; } s) {} //~ error: a type cannot be defined here
void point(int &a) {} //~ error: references and pointers are not supported
