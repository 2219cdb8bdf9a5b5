#version 460
//@ target: vulkan1.2
// It needs nothing.
layout(local_size_x_id = 0) in;
void main() {}
