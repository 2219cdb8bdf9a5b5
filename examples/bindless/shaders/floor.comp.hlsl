#define MAX_LIGHTS 4

// In tiles.
static const uint2 FLOOR_SIZE = uint2(32, 8);

enum Shape : uint { Disc, Diamond };

// No buffer's type names it, but it gets a Rust struct all the same.
struct Light {
    float2 center;
    Shape shape : 4;
    // In tiles.
    uint reach : 8;
    uint is_on : 1;
};

struct Room { float ambient; };

// Where each resource is in the heap.
struct Slots { uint room, lights, tiles; };
[[vk::push_constant]] Slots slots;

[numthreads(FLOOR_SIZE.x, 1, 1)]
void main(uint2 tile : SV_DispatchThreadID) {
    ConstantBuffer<Room> room = ResourceDescriptorHeap[slots.room];
    ByteAddressBuffer lights = ResourceDescriptorHeap[slots.lights];
    RWStructuredBuffer<float> tiles = ResourceDescriptorHeap[slots.tiles];

    float brightness = room.ambient;
    for (uint i = 0; i < MAX_LIGHTS; i++) {
        Light light = lights.Load<Light>(i * sizeof(Light));
        float2 away = abs(tile - light.center);
        float far = light.shape == Disc ? length(away) : away.x + away.y;
        if (light.is_on)
            brightness += saturate(1 - far / light.reach);
    }
    tiles[tile.y * FLOOR_SIZE.x + tile.x] = brightness;
}
