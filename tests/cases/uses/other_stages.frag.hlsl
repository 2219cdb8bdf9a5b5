// What only other entry points of the file use asks nothing of the device.
//@ target: vulkan1.2
//@ 1: OpCapability
//@ lacks: Interlock
RaytracingAccelerationStructure world;
RasterizerOrderedTexture2D<float> blended;
void blend(uint2 at) { blended[at] += 1; }
float4 main() : SV_Target { return 1; }
