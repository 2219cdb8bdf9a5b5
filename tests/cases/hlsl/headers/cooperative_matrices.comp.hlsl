//@ target: vulkan1.3
//@ has: OpMemoryModel Logical Vulkan
//@ has: OpCooperativeMatrixLoadKHR ... %uint_1 %uint_16 MakePointerVisible|NonPrivatePointer %uint_5$
//@ has: OpCooperativeMatrixStoreKHR ... MakePointerAvailable|NonPrivatePointer %uint_2$
//@ has: OpCooperativeMatrixMulAddKHR ... MatrixResultSignedComponentsKHR|SaturatingAccumulationKHR
//@ has: OpCooperativeMatrixLengthKHR
//@ has: OpMatrixTimesScalar
//@ has: OpSDiv
//@ has: OpConvertSToF
#include <vk/khr/cooperative_matrix.h>
StructuredBuffer<int> given;
globallycoherent RWStructuredBuffer<int> watched;
RWStructuredBuffer<float> result;
groupshared int tile[256];
using A = vk::khr::CooperativeMatrixA<int, vk::ScopeSubgroup, 16, 8>;
using B = vk::khr::CooperativeMatrixB<int, vk::ScopeSubgroup, 8, 16>;
using C = vk::khr::CooperativeMatrixAccumulator<int, vk::ScopeSubgroup, 16, 16>;
[numthreads(32, 1, 1)] void main() {
    A a = A::Load<vk::CooperativeMatrixLayoutRowMajorKHR>(given, 0, 8);
    B b = B::CoherentLoad<vk::CooperativeMatrixLayoutColumnMajorKHR>(watched, 64, 16);
    C c = vk::khr::cooperativeMatrixSaturatingMultiplyAdd(a, b, C::Splat(1));
    for (uint at = 0; at < c.GetLength(); at++) c.Set(c.Get(at) + at, at);
    c.Store<vk::CooperativeMatrixLayoutRowMajorKHR>(vk::GetGroupSharedAddress(tile[0]), 16);
    C again = C::Load<vk::CooperativeMatrixLayoutColumnMajorKHR>(vk::GetGroupSharedAddress(tile[0]), 16);
    c = (c * 3 + again.negate()) / again;
    c.cast<float>().Store<vk::MemoryAccessNontemporalMask, vk::CooperativeMatrixLayoutRowMajorKHR>(result, 0, 16);
}
