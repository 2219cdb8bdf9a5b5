#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_ballot : require
// A qualified result, and a resource that is passed on. What a subgroup agrees on is uniform.
//@ target: vulkan1.2
//@ has: OpCapability SampledImageArrayNonUniformIndexing
//@ has -O: OpCapability SampledImageArrayNonUniformIndexing
//@ has: OpDecorate %sheet NonUniform
//@ lacks: OpCapability StorageBufferArrayNonUniformIndexing
layout(binding = 0) uniform sampler2D sheets[];
layout(binding = 1) readonly buffer List { vec4 first; } lists[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
nonuniformEXT int following() { return index + 1; }
vec4 look(sampler2D sheet) { return texture(sheet, vec2(0.5)); }
void main() {
    color = look(sheets[following()]) + lists[subgroupBroadcastFirst(following())].first;
}
