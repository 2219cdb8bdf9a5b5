#version 450
#extension GL_KHR_shader_subgroup_basic : require
//@ target: vulkan1.1
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint count; uint words[]; };
shared uint first;
struct Job { uint lane; uint size; };
uint next(uint i) { return i + 1u; }
void reduce(Job job) {
    for (uint step = job.size; step > 0u; step /= 2u) {
        if (job.lane < step) words[job.lane] += words[job.lane + step];
        barrier();
    }
}
void leaves(uint id) { if (id > 3u) return; words[id] = 0u; }
void main() {
    uvec3 id = gl_GlobalInvocationID;
    if (gl_WorkGroupID.x > count || id.y > count) return;
    if (id.x == 0u) { first = words[0]; subgroupBarrier(); }
    barrier();
    if (first > 0u) barrier();
    words[next(id.x)] = 0u;
    if (next(count) > 3u) barrier();
    leaves(id.x);
    reduce(Job(id.x, 32u));
    uint i;
    for (i = id.x; i < count; i += 64u) { if (words[i] == 0u) break; }
    for (i = 0u; i < 4u; i++) {
        barrier();
        if (id.x > i) continue;
        words[id.x] = i;
    }
    const uint lane = id.x, end = count * 64u + lane;
    for (uint t = lane; t < end; t += 64u) barrier();
    switch (id.x) { case 0u: count = 0u; break; }
    barrier();
}
