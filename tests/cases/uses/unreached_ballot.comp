#version 450
// ARB's subgroup functions and variables add nothing, unless they are reached.
//@ target: vulkan1.1
//@ has: OpCapability GroupNonUniform$
//@ 2: OpCapability
//@ lacks: OpExtension
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_KHR_shader_subgroup_basic : require
layout(binding = 0) buffer Data { uint size; };
void never() {
    size = gl_SubGroupSizeARB + uint(gl_SubGroupEqMaskARB & ballotARB(anyInvocationARB(size > 0)));
}
void main() { size = gl_SubgroupSize; }
