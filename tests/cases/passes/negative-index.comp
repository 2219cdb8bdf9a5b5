#version 450
#extension GL_EXT_control_flow_attributes : require
// Unrolling makes the index -1 in a branch that is never taken.
//@ buffer 0: 1 10 20 30
//@ expect 0: 1 10 30 60
layout(binding = 0) buffer Data { int first; int sums[]; };
void main() {
    [[unroll]] for (int i = 0; i < 3; i++)
        if (i >= first) sums[i] += sums[i - 1];
}
