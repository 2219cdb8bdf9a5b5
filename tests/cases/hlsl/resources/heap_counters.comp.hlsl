//@ target: vulkan1.2
//@ has: OpDecorate %plain Binding 0$
//@ has: OpDecorate %ResourceDescriptorHeap Binding 1$
//@ has: OpDecorate %ResourceDescriptorHeap_count Binding 2$
RWStructuredBuffer<uint> plain;

[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<uint> counted = ResourceDescriptorHeap[plain[0]];
    plain[1] = counted.IncrementCounter();
}
