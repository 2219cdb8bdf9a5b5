//@ has: OpDecorate %stated Binding 1$
//@ has: OpDecorate %material_maps Binding 2$
//@ has: OpDecorate %material_filter Binding 5$
//@ has: OpDecorate %plain Binding 0$
//@ has: OpDecorate %counted Binding 6$
//@ has: OpDecorate %counted_count Binding 7$
// With a struct of resources about, each element of an array takes up a binding.
struct Material { Texture2D maps[3]; SamplerState filter; };
Texture2D stated : register(t1);
Material material;
RWStructuredBuffer<uint> plain, counted;
uint reserve(RWStructuredBuffer<uint> buffer) { return buffer.IncrementCounter(); }

float4 main(float2 uv : UV) : SV_Target {
    plain[0] = reserve(counted);
    return material.maps[1].Sample(material.filter, uv) + stated[uv];
}
