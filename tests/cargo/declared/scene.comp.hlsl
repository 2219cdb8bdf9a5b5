#define MAX_LIGHTS 64
#define SHADOW_BIT (1u << 3)
#define CELLS (MAX_LIGHTS * 2 - 1)
#define SUM 1 + 2
#define TWICE SUM * 2
#define GAMMA -2.2f
#define NOT_A_NUMBER (uint)1
#define WORKGROUP_SIZE 1

// How far a light reaches.
static const float maxRange = 1e3;
static const uint2 TILE = uint2(8, 4);
static const float2x3 ROWS = { 1, 2, 3, 4, 5, 6 };
static const bool FLAGS[2] = { true, false };
namespace fog { static const int STEPS = -4; }
enum { SLOTS = 3 };

enum Shape : uint { Point, Spot = 4, Area };
enum class Side { Back = -1, Front = 1 };
static const Shape USUAL = Spot;

struct Light {
    float3 color;
    Shape shape;
    uint channel : 3;
    uint is_lit : 1;
    Shape fallback : 4;
    int bias : 5;
    Side sides[2];
};
struct Probe { float2 at; uint64_t next; };
struct Link { uint weight; };

[[vk::binding(0)]] RWStructuredBuffer<int> seen;
[[vk::binding(1)]] ByteAddressBuffer bytes;

[numthreads(WORKGROUP_SIZE, 1, 1)]
void main() {
    Light light = bytes.Load<Light>(0);
    seen[0] = light.shape;
    seen[1] = light.channel;
    seen[2] = light.is_lit;
    seen[3] = light.fallback;
    seen[4] = light.bias;
    seen[5] = (int)light.sides[1];
}

uint weight_after(uint64_t address) {
    return vk::BufferPointer<Link>(vk::RawBufferLoad<Probe>(address, 8).next).Get().weight;
}
