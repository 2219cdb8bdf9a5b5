//@ flags: -fhlsl-iomap -fcbuffer-binding-base 10 -fuav-binding-base 20 -fvk-t-shift 30 1 -fvk-s-shift 40 all
//@ flags: -fresource-set-binding frag t5 2 7
//@ has: %given Binding 11$
//@ has: %target Binding 22$
//@ has: %shifted Binding 33$
//@ has: %state Binding 44$
//@ has: %placed DescriptorSet 2$
//@ has: %placed Binding 7$
struct Given { float2 uv; };
ConstantBuffer<Given> given : register(b1);
RWTexture2D<float4> target : register(u2);
Texture2D shifted : register(t3, space1);
SamplerState state : register(s4);
Texture2D placed : register(t5);

void main() {
    target[uint2(0, 0)] = shifted.Sample(state, given.uv) + placed.Load(int3(0, 0, 0));
}
