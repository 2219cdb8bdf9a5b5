struct Data { float value; };
RayQuery<0> query; //~ error: must be data or a resource
[[vk::push_constant]] float loose; //~ error: must be a struct without resources
[[vk::binding(3)]] float4 tint; //~ error: cannot have a binding of its own
[[vk::shader_record_ext, vk::binding(4)]] Data record; //~ error: have no binding
Texture2D photo : register(u1); //~ warning: belongs in a `t` register
Texture2D other : register(x1); //~ error: `x1` is not a register
[[vk::image_format("r32ui")]] RWTexture2D<float> floats; //~ error: does not hold `float`
[[vk::image_format("r32ui")]] RWTexture2D<int> signs; //~ warning: differs in sign
[[vk::image_format("rgb8")]] RWTexture2D<float4> odd; //~ error: is no image format
[[vk::image_format("r32f")]] StructuredBuffer<float> plain; //~ error: applies only to textures
[[vk::bindnig(1)]] Texture2D typo; //~ warning: is ignored
                                   //~ help: `binding`
StructuredBuffer<Texture2D> nested; //~ error: cannot hold `Texture2D<float4>`
ConstantBuffer<float4> bare; //~ error: cannot hold `float4`
float stray : packoffset(c1); //~ warning: ignored outside a `cbuffer`
cbuffer Settings {
    float4 color : packoffset(c0);
    float alpha : packoffset(c0.w); //~ error: `alpha` overlaps `color`
    float2 size : packoffset(c1.w); //~ error: reaches across
};
[[vk::ext_capability(999999)]] void unknown(); //~ error: is not a capability
[[vk::ext_instruction(61)]] float load([[vk::ext_reference]] float place);

[numthreads(1, 1, 1)] void main() {
    load(1.0f); //~ error: passed by reference
    vk::BufferPointer<Data> pointer = vk::BufferPointer<Data>(0);
    vk::static_pointer_cast(pointer); //~ error: takes a type and one pointer
    auto entry = ResourceDescriptorHeap[0];
    Texture2D taken = entry; //~ error: has no type
    [unroll] [loop] for (int i = 0; i < 2; i++) {} //~ warning: exclude each other
}
