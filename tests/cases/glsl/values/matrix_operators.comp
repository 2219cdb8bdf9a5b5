#version 450
//@ buffer 0: 1.0 2.0 3.0 4.0
//@ expect 1: -1.0 -2.0 -3.0 -4.0  7.0 10.0 15.0 22.0  2.0 3.0 4.0 5.0  12.0 6.0 4.0 3.0
//@ expect 2: 7.0 10.0  5.0 11.0  -4.0 -6.0  1 0
layout(binding = 0) buffer In { mat2 m; };
layout(binding = 1) buffer Matrices { mat2 negated, squared, stepped, divided; };
layout(binding = 2) buffer Vectors { vec2 right, left, opposite; bool same, different; };

void main() {
    negated = -m;
    squared = m;
    squared *= m;
    stepped = m;
    stepped++;
    divided = 12 / m;
    right = m * m[0];
    left = m[0];
    left *= m;
    opposite = vec2((-dmat2(m)) * dvec2(1));
    same = m == -negated;
    different = m != +m;
}
