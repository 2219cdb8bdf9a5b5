//@ target: vulkan1.2
[numthreads(16, 16, 1)] //~ warning: at most 128 threads in a task shader
void main() {}
