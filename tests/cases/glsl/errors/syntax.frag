#version 450
; //~ error: a `;` by itself
float input; //~ error: `input` is a reserved word
nonprivate buffer Data { int a; }; //~ error: `nonprivate` needs
void numbers() {
    float a = 1f; //~ error: needs a point or an exponent
    int b = 0x; //~ error: lacks digits
    int c = 09; //~ error: not a digit in base 8
    int d = 1q; //~ error: cannot have the suffix `q`
    int e = 99999999999999999999; //~ error: does not fit in 64 bits
    int f = (int) a; //~ error: GLSL has no casts
    "\xfff"; //~ error: no valid character code //~ error: a string can only
    f = @; //~ error: unexpected character `@`
    f = ; //~ error: expected an expression
    f = 1 //~ error: expected `;`
    f = 2;
}
void main() {
    void inner() {} //~ error: cannot be defined inside another
}
