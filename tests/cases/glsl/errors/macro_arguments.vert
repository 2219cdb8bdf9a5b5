#version 450
#define SAME(a) a
const int count = SAME(1, 2); //~ error: takes 1 argument, not 2
