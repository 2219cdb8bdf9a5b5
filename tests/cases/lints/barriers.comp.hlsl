struct Ids { uint3 group : SV_GroupID; uint lane : SV_GroupIndex; };
[numthreads(64, 1, 1)] void main(Ids ids, uint3 thread : SV_DispatchThreadID) {
    if (ids.group.x > 3 || thread.y > 3) return;
    GroupMemoryBarrierWithGroupSync();
    if (ids.lane > 3) GroupMemoryBarrier();
    if (ids.lane > 3) GroupMemoryBarrierWithGroupSync(); //~ warning: only some invocations
}
