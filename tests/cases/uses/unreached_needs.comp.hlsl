// Inline SPIR-V asks for a capability only where the entry point reaches its call.
//@ target: vulkan1.1
//@ has: OpCapability GroupNonUniform$
//@ lacks: ShaderClockKHR
//@ lacks: SPV_KHR_shader_clock
[[vk::ext_capability(5055)]] [[vk::ext_extension("SPV_KHR_shader_clock")]] [[vk::ext_instruction(5056)]]
uint2 clock(uint scope);
[[vk::ext_capability(61)]] [[vk::ext_instruction(333)]] bool elect(uint scope);
RWStructuredBuffer<uint> words;
uint never() { return clock(3).x; }
bool is_first() { return elect(3); }
[numthreads(1, 1, 1)]
void main() { words[0] = is_first(); }
