//@ target: vulkan1.2
Texture2D maps[8] : register(t1);
StructuredBuffer<uint> lists[2] : register(t10);
SamplerState smooth : register(s0);
cbuffer Draw : register(b20) { uint material; };
float4 fetch(uint i, float2 uv) { return maps[i].Sample(smooth, uv); } //~ warning: this index of a descriptor varies
float4 marked(uint i, float2 uv) { return maps[i].Sample(smooth, uv); }
float4 main(float2 uv : TEXCOORD, nointerpolation uint id : ID) : SV_Target {
    float4 sum = maps[uint(uv.x * 8)].Sample(smooth, uv); //~ warning: this index of a descriptor varies
                                                          //~ help: NonUniformResourceIndex
    sum += fetch(material, uv) + fetch(id, uv);
    sum += maps[lists[NonUniformResourceIndex(id)][0]].Sample(smooth, uv); //~ warning: this index
    sum += maps[material].Sample(smooth, uv) + maps[lists[0][material]].Sample(smooth, uv);
    sum += marked(NonUniformResourceIndex(id), uv) + maps[WaveReadLaneFirst(id)].Sample(smooth, uv);
    if (uv.x > 0.5)
        for (uint i = 0; i < id; i++) {
            if (uv.y > i) continue;
            sum += maps[i].SampleLevel(smooth, uv, 0);
        }
    return sum;
}
