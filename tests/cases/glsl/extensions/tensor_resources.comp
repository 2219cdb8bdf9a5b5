#version 460
//@ target: vulkan1.3
//@ has: OpTypeTensorARM %float %uint_2
//@ has: OpTensorReadARM %float ... OutOfBoundsValueARM %float_n1
//@ has: OpTensorWriteARM ... NontemporalARM
//@ has: OpCapability StorageTensorArrayDynamicIndexingARM
#extension GL_ARM_tensors : require
layout(binding = 0) readonly uniform tensorARM<float, 2> inputs[2];
layout(binding = 1) writeonly uniform tensorARM<float, 2> result;
uint width(tensorARM<float, 2> of) { return tensorSizeARM(of, 1); }
void main() {
    uint at[] = {gl_WorkGroupID.y, width(inputs[0]) - 1};
    float pair[2];
    tensorReadARM(inputs[gl_WorkGroupID.z], at, pair);
    tensorReadARM(inputs[1], at, pair[1], gl_TensorOperandsOutOfBoundsValueARM, -1.0);
    tensorWriteARM(result, at, pair, gl_TensorOperandsNonTemporalARM);
}
