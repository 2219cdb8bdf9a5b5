cbuffer Overlapping {
    float4 a : packoffset(c0);
    float b : packoffset(c0.w); //~ error: `b` overlaps `a`
};
struct Holder { Texture2D map; };
StructuredBuffer<Holder> holders; //~ error: cannot hold `Holder`
[[vk::binding(1)]] float loose; //~ error: cannot have a binding of its own
[[vk::push_constant]] float single; //~ error: must be a struct
Texture2D odd : register(q0); //~ error: not a register
[[vk::image_format("r32f")]] RWTexture2D<uint> whole; //~ error: format does not hold `uint`
[[vk::bindng(0)]] Texture2D misspelt; //~ warning: is ignored
//~ help: `binding`
const float scale = 2; //~ warning: its initialiser is ignored

[numthreads(1, 1, 1)]
void main() {}
