#version 450
//@ target: wgpu
layout(local_size_x = 64) in;
layout(binding = 0) uniform Settings { uint rounds; };
shared uint first;
void main() {
    for (uint i = 0u; i < rounds; i++) barrier();
    if (first > 0u) barrier(); //~ warning: only some invocations
                               //~ note: WGSL takes shared memory to vary
}
