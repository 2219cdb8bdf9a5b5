#version 450
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
// Four invocations are one subgroup on any device.
//@ target: wgpu
//@ lacks: AllEqual
//@ lacks: BallotBit
//@ buffer 0: 0*24
//@ expect 0: 0 1 1 2  1 2 2 2  1 1 0 0  1 0 1 0  1 0 0 1  3 0 0 0
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint below[4], up_to[4], bits[4], swapped[4]; uvec4 votes; uint count; };
void main() {
    uint id = gl_LocalInvocationIndex;
    bool is_odd = (id & 1u) == 1u;
    below[id] = subgroupBallotExclusiveBitCount(subgroupBallot(id != 1u));
    up_to[id] = subgroupBallotInclusiveBitCount(subgroupBallot(id < 2u));
    bits[id] = uint(subgroupBallotBitExtract(subgroupBallot(id > 1u), 3u - id));
    swapped[id] = uint(subgroupShuffleXor(is_odd, 1u));
    votes = uvec4(subgroupAllEqual(vec2(id / 4u, 1)), subgroupAllEqual(is_odd),
                  subgroupAnd(is_odd), subgroupOr(is_odd));
    count = subgroupBallotBitCount(subgroupBallot(id != 2u));
}
