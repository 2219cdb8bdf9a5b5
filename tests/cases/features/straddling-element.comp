#version 460
//@ target: vulkan1.2
// needs: scalarBlockLayout
#extension GL_EXT_scalar_block_layout : require
// The second element's vector lies across a bound of 16 bytes.
struct Item { float weight; vec2 place; float rest[3]; };
layout(binding = 0, scalar) buffer Data { Item items[2]; };
void main() { items[0].weight = 1; }
