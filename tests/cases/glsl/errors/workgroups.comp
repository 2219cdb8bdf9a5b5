#version 450
//@ target: vulkan1.2
#extension GL_EXT_shared_memory_block : require
#extension GL_KHR_compute_shader_derivatives : require
layout(local_size_x = 3, derivative_group_quadsKHR) in; //~ error: an even width and height
shared Block { int inside; };
shared int outside; //~ error: all in blocks or all outside
layout(binding = 0) buffer Open { int a[]; };
void main() {
    a = a; //~ error: cannot assign a value of type `int[]`
}
