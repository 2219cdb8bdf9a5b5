// A query is never loaded or stored, wherever it is kept. Each variable has its own.
//@ target: vulkan1.2
//@ 5: OpRayQueryInitializeKHR
//@ 5: OpVariable %_ptr_Function
//@ lacks: %Tracer
RaytracingAccelerationStructure world;
RWStructuredBuffer<uint> results;
typedef RayQuery<RAY_FLAG_NONE> Query;
static const RayDesc ray = { float3(0, 0, 0), 0.0, float3(0, 1, 0), 9.0 };
struct Tracer {
    Query query;
    uint steps;
    void start() { query.TraceRayInline(world, 0, 255, ray); steps = 0; }
};
static Tracer global;
void step(inout Tracer tracer) { tracer.steps += tracer.query.Proceed(); }
Query started(bool early) {
    Query query;
    query.TraceRayInline(world, 0, 255, ray);
    if (early) return query;
    query.Proceed();
    return query;
}
void start(out Query query) { query.TraceRayInline(world, 0, 255, ray); }
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Tracer local;
    local.start();
    global.start();
    for (uint i = 0; i < id; i++) step(local);
    step(global);
    Query first = started(id == 0), second = started(id == 1), third;
    start(third);
    Query alias = third;
    results[0] = local.steps + global.steps + first.Proceed() + second.Proceed() + alias.Proceed();
}
