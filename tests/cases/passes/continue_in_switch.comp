#version 450
#extension GL_EXT_control_flow_attributes : require
// A `continue` belongs to its loop, also in a switch, and also if the loop has no rounds.
//@ buffer 0: 1 2 3
//@ expect 0: 6 2 3
layout(binding = 0) buffer Data { int data[3]; };
void main() {
    int sum = 0;
    [[unroll]] for (int i = 0; i < 0; i++) {
        switch (data[i]) {
        case 2: sum = -sum; continue;
        }
        data[i] = 0;
    }
    [[unroll]] for (int i = 0; i < 3; i++) {
        switch (data[i]) {
        case 2: sum *= 3; continue;
        }
        sum += data[i];
    }
    data[0] = sum;
}
