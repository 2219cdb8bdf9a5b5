//@ target: wgpu
Texture2D map;
SamplerState smooth;
float4 main() : SV_Target {
    uint status;
    return map.GatherRed(smooth, 0.5, 0, 1, 2, 3, status); //~ error: OpImageSparseGather
}
