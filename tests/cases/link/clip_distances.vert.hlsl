// All values share one array, ordered by their indices.
//@ 1: BuiltIn ClipDistance
//@ has: OpTypeArray %float %uint_3
float4 main(out float late : SV_ClipDistance1, out float2 early : SV_ClipDistance0) : SV_Position {
    late = 1;
    early = float2(2, 3);
    return 0;
}
