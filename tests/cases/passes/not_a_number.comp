#version 450
// The identities of real numbers that fail for NaN, infinity or a zero's sign are not used.
//@ has -O: OpFOrdEqual
//@ has -O: OpFUnordNotEqual
//@ has -O: OpFSub
//@ has -O: OpFMul
//@ has -O: OpFDiv
//@ has -O: OpFAdd
//@ has -O: OpLogicalNot
//@ lacks -O: OpFOrdGreaterThanEqual
layout(binding = 0) buffer Data { float given; float numbers[4]; bvec3 tests; };
void main() {
    float x = given;
    numbers = float[](x - x, x * 0.0, x / x, x + 0.0);
    tests = bvec3(x == x, x != x, !(x < 1.0));
}
