// The mark goes into a function, out of one, and through a struct and a static.
//@ target: vulkan1.2
//@ has: OpCapability SampledImageArrayNonUniformIndexing
//@ has: OpCapability StorageBufferArrayNonUniformIndexing
//@ has: OpCapability StorageImageArrayNonUniformIndexing
//@ has: OpCapability UniformTexelBufferArrayNonUniformIndexing
//@ lacks: OpCapability UniformBufferArrayNonUniformIndexing
//@ has -O: OpCapability SampledImageArrayNonUniformIndexing
//@ has -O: OpCapability StorageBufferArrayNonUniformIndexing
//@ has -O: OpCapability StorageImageArrayNonUniformIndexing
//@ has -O: OpCapability UniformTexelBufferArrayNonUniformIndexing
//@ lacks -O: OpCapability UniformBufferArrayNonUniformIndexing
struct Gain { float4 value; };
struct Pick { uint index; };
Texture2D pages[];
StructuredBuffer<float4> lists[];
RWTexture2D<float4> targets[];
Buffer<float4> rows[];
ConstantBuffer<Gain> gains[];
uint frame;
static uint current;

float4 page(uint index) { return pages[min(index, 7) >> 1].Load(0); }
uint marked(uint index) { return NonUniformResourceIndex(index); }
uint next(uint index) { return index + 1; }
void give(uint index, out Pick pick) { pick.index = NonUniformResourceIndex(index); }
float4 row() { return rows[current][0]; }

float4 main(nointerpolation uint index : INDEX) : SV_Target {
    Pick pick;
    give(index, pick);
    targets[pick.index][uint2(0, 0)] = 1;
    current = next(marked(index));
    // Another call of `next` is not concerned.
    return page(NonUniformResourceIndex(index)) + lists[marked(index)][0] + row()
        + gains[next(frame)].value;
}
