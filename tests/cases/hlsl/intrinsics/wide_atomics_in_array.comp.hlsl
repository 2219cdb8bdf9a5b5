//@ target: vulkan1.2
//@ 3: OpDecorate ... NonUniform
//@ has: OpAtomicUMax ... %ulong_5000000000
RWByteAddressBuffer buffers[2];
[numthreads(2, 1, 1)] void main(uint index : SV_GroupIndex) {
    buffers[NonUniformResourceIndex(index)].InterlockedMax64(0, 5000000000);
}
