#version 460
//@ target: vulkan1.3
#extension GL_EXT_structured_descriptor_heap : require
samplerheap Samplers { texture2D stray; sampler smooth_one; };
void main() {
    textureLod(sampler2D(stray, smooth_one), vec2(0), 0); //~ error: cannot hold a `texture2D`
}
