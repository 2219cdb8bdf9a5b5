//@ flags: -fvk-t-shift 10 0 -fvk-u-shift 20 all
//@ has: OpDecorate %near Binding 11
//@ has: OpDecorate %far Binding 1
//@ has: OpDecorate %far DescriptorSet 2
//@ has: OpDecorate %result Binding 21
//@ has: OpDecorate %exact Binding 5
Texture2D near : register(t1);
Texture2D far : register(t1, space2);
[[vk::binding(5)]] Texture2D exact : register(t2);
RWTexture2D<float4> result : register(u1);

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID) { result[at] = near[at] + far[at] + exact[at]; }
