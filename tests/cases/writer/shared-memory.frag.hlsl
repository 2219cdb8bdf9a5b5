groupshared float4 tint;
float4 main() : SV_Target {
    return tint; //~ error: only compute, task and mesh shaders have shared memory
}
