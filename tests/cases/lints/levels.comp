#version 450
//@ flags: -Wno-read-before-written
layout(binding = 0) buffer Data { float x; };
#include "include/offers.h"
#pragma lint push
#pragma lint allow(suspicious)
#include "include/half.h"
#pragma lint pop
void main() {
    float a, b, c;
    x = 1 / 2; //~ warning: divides integers
    x = a;
#pragma lint push
#pragma lint warn(read_before_written)
#pragma lint deny(integer_division)
    x = b; //~ warning: `b` is read before
    x = 1 / 3; //~ error: divides integers
#pragma lint pop
    x = c;
}
