//@ target: vulkan1.2
//@ has: OpRayQueryProceedKHR
RWStructuredBuffer<uint> data;
bool advance(RayQuery<0> query) { return query.Proceed(); }
[numthreads(1, 1, 1)]
void main() { RayQuery<0> queries[2]; data[0] = advance(queries[1]); }
