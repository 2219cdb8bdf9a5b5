// Queries that are never copied may be chosen at run time, in a struct too.
//@ target: vulkan1.2
//@ lacks: OpLoad %Tracer
RaytracingAccelerationStructure world;
RWStructuredBuffer<uint> results;
struct Tracer {
    RayQuery<RAY_FLAG_NONE> query;
    uint steps;
    void step() { steps += query.Proceed(); }
};
void start(inout Tracer tracer) {
    RayDesc ray = { float3(0, 0, 0), 0.0, float3(0, 1, 0), 9.0 };
    tracer.query.TraceRayInline(world, 0, 255, ray);
    tracer.steps = 0;
}
[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Tracer tracers[2];
    start(tracers[id]);
    tracers[id].step();
    results[id] = tracers[id].steps;
}
