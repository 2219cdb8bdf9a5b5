#version 450
// naga panics on an atomic in a vector.
//@ target: wgpu
//@ buffer 0: 1 2 0 0 0 0
//@ expect 0: 1 6 4 4 _ _
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uvec2 pair; uint count, length; uint rest[]; };
shared uint arrived;
void main() {
    atomicAdd(pair.y, 1u);
    if (gl_LocalInvocationIndex == 0u) arrived = 0u;
    barrier();
    atomicAdd(arrived, 1u);
    barrier();
    count = arrived;
    length = 2u * rest.length();
}
