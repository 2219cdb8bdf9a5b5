#version 450
#extension GL_EXT_buffer_reference : require
#ifdef MODEL
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
#endif
// No wait on coherent or volatile memory is dropped.
//@ target: vulkan1.2
//@ variant: -DPLAIN
//@ variant: -DMODEL
//@ 5 -O: OpLoopMerge
layout(buffer_reference) volatile buffer Flag { uint raised; };
layout(buffer_reference) buffer Member { coherent uint raised; };
layout(buffer_reference) buffer Plain { uint raised; };
layout(push_constant) uniform Push { Flag flag; Member member; Plain plain; };
layout(binding = 0, r32ui) volatile uniform uimage2D ready;
layout(binding = 1, r32ui) coherent uniform uimage2D all_ready[2];
uint read(Plain from) { return from.raised; }
uint read(coherent uimage2D from) { return imageLoad(from, ivec2(0)).x; }
void main() {
    while (flag.raised == 0u) {}
    while (member.raised == 0u) {}
    volatile Plain watched = plain;
    while (watched.raised == 0u) {}
    while (imageLoad(ready, ivec2(0)).x == 0u) {}
    while (read(all_ready[1]) == 0u) {}
}
