#version 450
// Two indices may be equal, two blocks may be one buffer, and an atomic is a store.
//@ buffer 0: 2 2 0 0 0 0
//@ expect 0: 2 2 13 7 8 13
layout(binding = 0) buffer Words { uint words[6]; };
layout(binding = 0) buffer Fields { uint i, j, third; };
void main() {
    uint a = i, b = j;
    words[a] = 5u;
    words[b] = 7u;
    words[3] = words[a];
    words[2] = 1u;
    third = 8u;
    words[4] = words[2];
    atomicAdd(words[2], 5u);
    words[5] = words[2];
}
