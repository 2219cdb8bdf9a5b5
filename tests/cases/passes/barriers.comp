#version 450
// What is known of memory ends at a barrier, even at one inside a call.
//@ expect 0: 11 12 13 10
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint results[4]; };
shared uint slots[4];
void wait() { barrier(); }
void main() {
    uint me = gl_LocalInvocationIndex;
    slots[me] = 0u;
    wait();
    slots[(me + 3u) % 4u] = 10u + me;
    wait();
    results[me] = slots[me];
    wait();
    slots[me] = 0u;
}
