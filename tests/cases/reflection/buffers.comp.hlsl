//@ has --emit=reflection: "workgroup_size": [8, 4, 1],
//@ has --emit=reflection: "name": "$Global",
//@ has --emit=reflection: "VK_KHR_relaxed_block_layout"
//@ 3 --emit=reflection: "kind": "storage_buffer",
//@ has --emit=rust: pub struct Global {
//@ has --emit=rust: pub const HITS_BINDING: u32 = 2;
//@ has --emit=rust: pub struct geometry_Hit {
namespace geometry { struct Hit { float distance; float3 normal; }; }

uint start;
ByteAddressBuffer bytes : register(t1);
AppendStructuredBuffer<geometry::Hit> hits : register(u2);

[numthreads(8, 4, 1)]
void main() {
    hits.Append(bytes.Load<geometry::Hit>(start)); //~ warning: lay this type out differently
}
