#version 460
//@ target: vulkan1.3
#extension GL_EXT_structured_descriptor_heap : require
uint changing;
layout(heap_offset = changing) resourceheap A { uint a; }; //~ error: must not change
resourceheap B { uint open[]; uint b; }; //~ error: needs a size
resourceheap C { uint c; } several[2]; //~ error: cannot be an array
resourceheap uint lone; //~ error: only be seen as a block
layout(buffer_type, binding = 0) buffer D { uint d; }; //~ error: cannot be added to `buffer_type`
layout(binding = 0) buffer E { buffer { uint e; } inner; }; //~ error: cannot be defined inside
void main() {
    b = 1; //~ error: which is a uniform
}
