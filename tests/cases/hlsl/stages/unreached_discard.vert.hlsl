//@ lacks: OpKill
//@ has: NonSemantic.DebugBreak
template <bool isPixel> float4 shade(float4 color) {
    if (isPixel && color.a < 0.5) discard;
    if (isPixel) clip(color);
    if (color.a < 0) DebugBreak();
    return color;
}
float4 main(float4 color : COLOR) : SV_Position { return shade<false>(color); }
