//@ target: vulkan1.1
//@ has: OpGroupNonUniformIAdd ... PartitionedExclusiveScan
RWStructuredBuffer<uint> values;

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    values[lane] = WaveMultiPrefixSum(values[lane], WaveMatch(lane & 1));
}
