#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_control_flow_attributes : require
// A subgroup operation depends on who runs it, so equal ones are not shared and none is moved.
//@ target: vulkan1.1
//@ expect 0: 4 1 3 1  4 3 3 1  4 3 3 2  4 3 0 2
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uvec4 results[4]; };
uint present() { return subgroupAdd(1u); }
uint early(uint me) {
    if (me == 3u) return 0u;
    return present();
}
void main() {
    uint me = gl_LocalInvocationIndex;
    results[me].x = present();
    results[me].y = me == 0u ? present() : present();
    results[me].z = early(me);
    [[unroll]] for (uint turn = 0u; turn < 3u; turn++) {
        if (turn == min(me, 2u)) {
            results[me].w = present();
            break;
        }
    }
}
