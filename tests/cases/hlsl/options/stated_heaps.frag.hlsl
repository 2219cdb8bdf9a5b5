//@ flags: -fvk-bind-globals 7 2 -fvk-bind-resource-heap 0 0 -fvk-bind-sampler-heap 5 3 -fvk-bind-counter-heap 6 4
//@ has: OpDecorate %own Binding 1
//@ has: Binding 7
//@ has: DescriptorSet 2
//@ has: OpDecorate %SamplerDescriptorHeap DescriptorSet 3
//@ has: OpDecorate %SamplerDescriptorHeap Binding 5
//@ has: OpDecorate %ResourceDescriptorHeap_count DescriptorSet 4
uint index;
Texture2D own;
float4 main() : SV_Target {
    RWStructuredBuffer<uint> list = ResourceDescriptorHeap[index];
    SamplerState filter = SamplerDescriptorHeap[index];
    return own.Sample(filter, list.IncrementCounter());
}
