float4 main(float4 p : POSITION) : SV_Position {
    return p.w > 0 ? ddx(p) : p; //~ error: derivatives cannot be used in a vertex shader
}
