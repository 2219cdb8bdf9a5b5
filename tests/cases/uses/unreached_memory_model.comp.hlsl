// Neither the memory model nor a long vector is asked for by a function that nothing calls, or by
// a branch that constants rule out.
//@ target: vulkan1.2
//@ has: OpMemoryModel Logical GLSL450
//@ 1: OpCapability
//@ has: OpAtomicIAdd ... %uint_1 %uint_0 %uint_2
[[vk::ext_capability(5345)]] [[vk::ext_instruction(225)]] void fence(uint scope, uint semantics);
RWStructuredBuffer<uint> counts;
void never() {
    fence(5, 0x48);
    vector<float, 8> wide = 0;
}
[numthreads(1, 1, 1)]
void main() {
    if (false) fence(5, 0x48);
    else if (true) InterlockedAdd(counts[0], 2);
    else fence(5, 0x48);
}
