#version 450
//@ expect 0: 1 2 3 2 4  5.0 7.0  42.0 2.0  2 1
layout(binding = 0) buffer Out { int picks[5]; float widened, both, own, built_in; int first, second; };

int pick(int) { return 1; }
int pick(float) { return 2; }
int pick(double) { return 3; }
int pick(vec2 a, float b);
void five(out int value) { value = 5; }
void swap(inout int a, inout int b) { int old = a; a = b; b = old; }
float max(float a, float b, float c) { return 42.0; }

void main() {
    picks = int[](pick(1), pick(1.0), pick(1.0lf), pick(1u), pick(ivec2(1), 1));
    five(widened);
    both = 3 + 4.0;
    own = max(1, 2, 3);
    built_in = max(1.0, 2.0);
    first = 1, second = 2;
    swap(first, second);
}

int pick(vec2 a, float b) { return 4; }
