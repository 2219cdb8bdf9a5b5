// wgpu cannot tell the number of layers, but HLSL must ask for it along with the size.
//@ target: wgpu
//@ has: OpImageQuerySizeLod
Texture2DArray layers : register(t0);
float4 main() : SV_Target {
    int3 size;
    layers.GetDimensions(size.x, size.y, size.z);
    return float4(size.x, size.y, 0, 1);
}
