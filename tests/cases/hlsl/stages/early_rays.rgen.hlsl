//@ target: vulkan1.1
//@ has: OpCapability RayTracingNV
//@ lacks: RayTracingKHR
//@ has: OpTraceNV ... %uint_0$
//@ has: OpExecuteCallableNV %uint_3 %uint_1$
struct Payload { float3 color; };
RaytracingAccelerationStructure scene;

void main() { //~ warning: only on NVIDIA's devices
    RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 100 };
    Payload payload = (Payload)0;
    TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
    CallShader(3, payload);
}
