//@ target: vulkan1.2
//@ variant: -O0
//@ variant: -gVS
//@ lacks: OpCapability ShaderClockKHR
//@ lacks: OpExtension "SPV_KHR_shader_clock"
[[vk::ext_capability(5055)]] [[vk::ext_extension("SPV_KHR_shader_clock")]] [[vk::ext_instruction(5056)]]
uint2 clock(uint scope);
template<int N> using Byte [[vk::ext_capability(39)]] = vk::SpirvType<21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >, vk::Literal<vk::integral_constant<bool, false> > >;
RWStructuredBuffer<uint2> times : register(u0);
[numthreads(1, 1, 1)] void main() {
    times[0] = 0;
    return;
    Byte<1> unused;
    times[1] = clock(3);
}
