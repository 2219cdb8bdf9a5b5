Texture2D map;
SamplerState smooth;
float4 main(nointerpolation int2 offset : OFFSET) : SV_Target {
    return map.Sample(smooth, 0.5, offset); //~ error: the texel offset must be known
}
