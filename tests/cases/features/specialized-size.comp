#version 460
//@ target: vulkan1.3
// needs: maintenance4
layout(local_size_x_id = 0) in;
void main() {}
