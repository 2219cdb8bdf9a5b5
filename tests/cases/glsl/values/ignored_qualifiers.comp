#version 450
//@ target: vulkan1.2
//@ buffer 0: 1 5 0
//@ buffer 1: 3 0
//@ buffer 2: &1
//@ expect 0: 3 5 5
//@ expect 1: 9 12
//@ lacks: NonReadable
//@ lacks: NonWritable
#extension GL_EXT_buffer_reference : require
layout(binding = 0) writeonly buffer Out { uint words[]; };
layout(buffer_reference) readonly buffer Cells { uint at[]; };
layout(binding = 2) buffer Root { Cells cells; };
void main() {
    words[0] += 2u;
    words[2] = max(words[1], 4u); //~ warning: is read, though it is `writeonly`
    uint before = cells.at[0];
    cells.at[0] = 9u; //~ warning: is written, though it is `readonly`
    cells.at[1] = before + cells.at[0];
}
