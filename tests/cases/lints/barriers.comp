#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
//@ target: vulkan1.1
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint count; uint words[]; };
shared uint tile[64];
uint row;
void wait() { barrier(); } //~ warning: only some invocations of the workgroup may reach this barrier
                           //~ note: in this call
uint next(uint i) { return i + 1u; }
void locate(out uint i) { i = gl_LocalInvocationID.x; }
void main() {
    uint id = gl_LocalInvocationIndex;
    if (id == 0u) barrier(); //~ warning: only some invocations
                             //~ note: this differs between invocations
    if (next(id) > 3u) wait();
    for (uint i = id; i < count; i += 64u) barrier(); //~ warning: only some invocations
    for (uint i = 0u; i < count; i++) {
        barrier(); //~ warning: only some invocations
        if (words[id] == i) break;
    }
    uint chosen = 0u;
    if (id > 3u) chosen = 1u;
    if (chosen == 1u) barrier(); //~ warning: only some invocations
    uint late = 0u;
    for (uint i = 0u; i < 4u; i++) {
        if (late > 1u) barrier(); //~ warning: only some invocations
        late = id;
    }
    uint located;
    locate(located);
    switch (located) { case 0u: barrier(); break; } //~ warning: only some invocations
    row = gl_GlobalInvocationID.x;
    if (row > 1u) barrier(); //~ warning: only some invocations
    if (atomicAdd(count, 1u) == 0u) barrier(); //~ warning: only some invocations
                                               //~ note: each invocation gets its own value
    if (subgroupInclusiveAdd(1u) > 2u) barrier(); //~ warning: only some invocations
    if (id >= count) return;
    barrier(); //~ warning: only some invocations
    barrier();
}
