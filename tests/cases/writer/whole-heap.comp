#version 460
//@ target: vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_spirv_intrinsics : require
layout(descriptor_heap) uniform texture2D maps[];
spirv_instruction(id = 256) void start(spirv_by_reference texture2D all[], spirv_literal int size);
void main() {
    start(maps, 0); //~ error: a descriptor heap can only be indexed
}
