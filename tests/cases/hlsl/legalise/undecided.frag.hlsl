Texture2D wood, stone;
SamplerState filter;

float4 main(float2 uv : UV) : SV_Target {
    Texture2D map = wood;
    if (uv.x > 0) map = stone;
    Texture2D unset;
    float4 color = map.Sample(filter, uv); //~ error: cannot decide which resource `map` is: it may be `wood` or `stone`
    color += unset.Sample(filter, uv); //~ error: used before it is given a value
    return color + wood.Sample(filter, uv, (int2)uv); //~ error: texel offset must be known
}
