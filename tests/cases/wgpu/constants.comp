#version 450
// naga takes specialization constants only as plain scalars, and no arrays in push constants.
//@ target: wgpu
//@ spec 0: 5
//@ push: 1 10 20
//@ expect 0: 11 5 20 _
//@ lacks: OpSpecConstantOp
//@ lacks: OpSpecConstantComposite
layout(constant_id = 0) const int COUNT = 2;
const ivec2 BOTH = ivec2(COUNT * 2 + 1, COUNT);
layout(push_constant) uniform Push { int index; int table[2]; };
layout(binding = 0) buffer Out { ivec2 both; int picked; };
void main() {
    both = BOTH;
    picked = table[index];
}
