#version 450
#extension GL_EXT_buffer_reference : require
//@ target: vulkan1.2
layout(buffer_reference) buffer List { uint items[]; };
layout(push_constant) uniform Push { List list; };
void main() { list.items[0] = list.items.length(); } //~ error: the length of this array is not known
