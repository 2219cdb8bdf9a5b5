//@ target: vulkan1.1
// needs: shaderInt64 shaderSharedInt64Atomics VK_KHR_shader_atomic_int64
// unnoticed: VK_KHR_shader_atomic_int64
groupshared uint64_t total;
[numthreads(4, 1, 1)]
void main() { InterlockedAdd(total, 1); }
