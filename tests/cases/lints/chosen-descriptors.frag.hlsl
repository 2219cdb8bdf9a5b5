//@ target: vulkan1.2
Texture2D maps[8] : register(t1);
SamplerState smooth : register(s0);
cbuffer Draw : register(b20) { uint material; };
Texture2D pick(bool near) {
    if (near) return maps[6]; //~ warning: this choice of a descriptor varies
    return maps[7];
}
Texture2D pickForAll(bool near) {
    if (near) return maps[6];
    return maps[7];
}
float4 main(float2 uv : TEXCOORD, nointerpolation uint id : ID) : SV_Target {
    float4 sum = (id > 3 ? maps[0] : maps[1]).Sample(smooth, uv); //~ warning: this choice of a descriptor varies
                                                                  //~ help: choose the index instead
    Texture2D map = maps[0];
    if (id > 4) map = maps[1];
    sum += map.Sample(smooth, uv); //~ warning: this choice of a descriptor varies
    sum += pick(id > 5).Sample(smooth, uv) + pickForAll(material > 5).Sample(smooth, uv);

    sum += (material > 3 ? maps[0] : maps[1]).Sample(smooth, uv);
    sum += maps[NonUniformResourceIndex(id > 3 ? 0 : 1)].Sample(smooth, uv);
    sum += (id > 3 ? maps[NonUniformResourceIndex(id)] : maps[1]).Sample(smooth, uv);
    if (id > 6) {
        Texture2D inner = maps[2];
        inner = maps[3];
        sum += inner.SampleLevel(smooth, uv, 0);
    }
    return sum;
}
