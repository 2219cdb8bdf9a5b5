#version 450
//@ flags: --target-env=vulkan1.1 --target-spv=spv1.0
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 333) bool elect(int scope);
layout(binding = 0) buffer Data { bool is_first; };
void main() {
    is_first = elect(3); //~ error: subgroup and wave operations cannot be used before SPIR-V 1.3
    //~ help: spirv = "1.3"
}
