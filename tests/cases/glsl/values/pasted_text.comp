#version 450
//@ expect 0: 6 7 8
layout(binding = 0) buffer Out { uint words[]; };
#define TWICE(x) \ 
    ((x) * 2)
//~^^ warning: blanks follow the backslash
void main() {
    words[0] = TWICE(3);
    words[1] = 7; //~ warning: not an ordinary space
    // As in glslc, this comment ends with its line: \ 
    words[2] = 8;
}
