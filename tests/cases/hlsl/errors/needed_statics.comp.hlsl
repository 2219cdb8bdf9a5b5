// What the entry point needs, even through another static, must be of its stage.
static const uint LIMIT = 4;
static const uint3 launch = DispatchRaysIndex(); //~ error: cannot be used in a compute shader
static uint idle = DispatchRaysDimensions().x;
static uint first = min(launch.x, LIMIT);
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void main() { data[0] = first; }
