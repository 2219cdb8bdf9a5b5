//@ target: vulkan1.2
//@ flags: -fspv-use-vulkan-memory-model
//@ has: OpMemoryModel Logical Vulkan
//@ has: OpLoad ... MakePointerVisible|NonPrivatePointer
//@ has: OpImageWrite ... MakeTexelAvailable|NonPrivateTexel
//@ lacks: Coherent
#if __DXC_VERSION_MAJOR * 100 + __DXC_VERSION_MINOR < 108 || __DXC_VERSION_RELEASE < 2400
#error too old
#endif
globallycoherent RWStructuredBuffer<uint> data;
globallycoherent RWTexture2D<uint> picture;
groupshared uint total;
[numthreads(1, 1, 1)] void main() {
    InterlockedAdd(data[1], 1);
    total = data[0];
    AllMemoryBarrierWithGroupSync();
    picture[uint2(0, 0)] = total;
}
