float2 main(float2 uv : UV) : SV_Target {
    return EvaluateAttributeCentroid(uv * uv); //~ error: cannot decide which input
}
