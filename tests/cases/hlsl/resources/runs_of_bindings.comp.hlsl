// The pieces of a struct stay together, and a buffer without data gives its register to nothing.
//@ has: OpDecorate %pair_first Binding 2
//@ has: OpDecorate %pair_second Binding 3
//@ has: OpDecorate %inside Binding 0
struct Pair { Texture2D first, second; };
Pair pair;
RWTexture2D<float4> result : register(u1);
cbuffer Empty : register(b7) { Texture2D inside; };
using Padded = vk::SpirvType<22, 16, 16, vk::Literal<vk::integral_constant<uint, 32> > >; //~ warning: are ignored
[numthreads(1, 1, 1)] void main() {
    result[uint2(0, 0)] = pair.first.Load(0) + pair.second.Load(0) + inside.Load(0);
}
