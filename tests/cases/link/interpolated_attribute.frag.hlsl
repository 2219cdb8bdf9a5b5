float3 main(float3 smooth : SMOOTH) : SV_Target {
    return GetAttributeAtVertex(smooth, 1); //~ error: nointerpolation
}
