// An acceleration structure stays in the interface, and a set that has one needs the extension.
//@ target: vulkan1.2
//@ 1: OpCapability
//@ has --emit=reflection: "VK_KHR_acceleration_structure"
//@ lacks --emit=reflection: ray_query

RaytracingAccelerationStructure world;
[numthreads(1, 1, 1)]
void main() {}
