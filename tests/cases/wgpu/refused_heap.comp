#version 460
//@ target: wgpu
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
resourceheap Settings { float scale; } settings;
layout(binding = 0) buffer Data { float result; };
void main() {
    result = settings.scale; //~ error: descriptor heaps
}
