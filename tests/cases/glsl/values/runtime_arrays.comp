#version 450
//@ buffer 0: 9  0 0 1 0  10 11 12 13  20 21 22 23
//@ expect 1: 3 13 10 3 3
struct Branch { uint children[3]; uint parent; };
layout(binding = 0) readonly buffer Tree { uint header; Branch tree[]; };
layout(binding = 1) buffer Out { uint result[]; } sink;

void main() {
    Branch branch = tree[tree[0].children[2]];
    sink.result[0] = tree.length();
    sink.result[1] = branch.parent;
    sink.result[2] = branch.children[0];
    sink.result[3] = tree[2].children.length();
    sink.result[4] = mat3x2(0).length();
}
