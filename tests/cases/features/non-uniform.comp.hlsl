//@ target: vulkan1.1
// needs: runtimeDescriptorArray shaderUniformTexelBufferArrayDynamicIndexing
// needs: shaderUniformTexelBufferArrayNonUniformIndexing VK_EXT_descriptor_indexing
// unnoticed: shaderUniformTexelBufferArrayDynamicIndexing
[[vk::binding(0)]] RWStructuredBuffer<float> sums;
[[vk::binding(1)]] Buffer<float> tables[];
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) { sums[i] = tables[NonUniformResourceIndex(i)][0]; }
