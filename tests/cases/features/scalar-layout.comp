#version 460
//@ target: vulkan1.1
// needs: scalarBlockLayout VK_EXT_scalar_block_layout
// unnoticed: VK_EXT_scalar_block_layout
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0, scalar) buffer Data { vec3 corners[2]; };
void main() { corners[0] = corners[1]; }
