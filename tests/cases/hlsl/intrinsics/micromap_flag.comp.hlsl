//@ target: vulkan1.2
//@ has: OpCapability RayTracingOpacityMicromap
RaytracingAccelerationStructure scene;
[numthreads(1, 1, 1)] void main() {
    RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, (RayDesc)1);
}
