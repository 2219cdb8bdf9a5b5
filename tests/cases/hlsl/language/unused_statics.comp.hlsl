// An initialiser runs if its variable is needed, or if it has an effect.
//@ buffer 0: 5 0 0
//@ expect 0: 5 6 12
//@ lacks: SubgroupLocalInvocationId
RWStructuredBuffer<uint> data;

uint lane() { uint found = WaveGetLaneIndex(); found++; return found; }
uint note(uint value) { data[1] = value; return value; }

static uint idle = lane();
static uint also_idle = idle + 1;
static uint3 of_another_stage = DispatchRaysIndex();
static const uint3 likewise = DispatchRaysDimensions();
static uint first = data[0];
static uint noted = note(first + 1);
static uint second = data[1];
static uint third = second * 2;

uint never_called() { return also_idle; }

[numthreads(1, 1, 1)]
void main() { data[2] = third; }
