//@ expect 0: 7 -5 4294967291 0 2.0
//@ lacks: VariablePointers
#include <vk/opcode_selector.h>
#include <vk/spirv.h>
RWStructuredBuffer<uint> result;
groupshared uint cells[4];
[[vk::ext_instruction(/* OpStore */ 62)]] void store(vk::WorkgroupSpirvPointer<uint> place, uint value);
[[vk::ext_instruction(/* OpConstant */ 43)]] uint constant([[vk::ext_literal]] uint bits);
void fill(vk::WorkgroupSpirvPointer<uint> place) { store(place, constant(7)); }
[numthreads(1, 1, 1)] void main() {
    vk::WorkgroupSpirvPointer<uint> place = vk::GetGroupSharedAddress(cells[2]);
    fill(place);
    result[0] = cells[2];
    int negative = vk::util::ArithmeticSelector<int>::Div(-35, int(cells[2]));
    result[1] = negative;
    uint64_t wide = vk::util::ConversionSelector<uint, uint64_t>::Convert<uint64_t>(uint(negative));
    result[2] = uint(wide);
    result[3] = uint(wide >> 32);
    result[4] = asuint(vk::util::ArithmeticSelector<float>::Sub(9.0f, float(cells[2])));
}
