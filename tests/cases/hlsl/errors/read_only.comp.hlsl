struct Item { uint id; float2 v; void reset() { id = 0; } };
StructuredBuffer<Item> items;
ByteAddressBuffer bytes;
Buffer<uint> texels;
Texture2D<float> map;
ConstantBuffer<Item> settings;
cbuffer Frame { uint frame; };
float loose;
static const uint limit = 4;
void fill(out uint value) { value = 1; }
void bump(inout uint value) { InterlockedAdd(value, 1); }

[numthreads(1, 1, 1)]
void main() {
    items[0].id = 1; //~ error: cannot write to `items`
    items[0].v.x += 1; //~ error: cannot write to `items`
    items[0].id++; //~ error: cannot write to `items`
    fill(items[0].id); //~ error: cannot write to `items`
    bump(items[0].id); //~ error: cannot write to `items`
    InterlockedAdd(items[0].id, 1); //~ error: cannot write to `items`
    StructuredBuffer<Item> alias = items;
    alias[0].id = 1; //~ error: cannot write to `alias`
    bytes.Store(0, 1); //~ error: has no member `Store`
    texels[0] = 1; //~ error: which is read-only
    map[uint2(0, 0)] = 1; //~ error: which is read-only
    settings.id = 1; //~ error: cannot write to `settings`
    frame = 1; //~ error: cannot write to `frame`
    loose = 1; //~ error: cannot write to `loose`
    limit = 1; //~ error: cannot
}
