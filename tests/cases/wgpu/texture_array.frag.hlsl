//@ target: wgpu
Texture2D images[4];
SamplerState smooth;
float4 main(float4 position : SV_Position, nointerpolation uint which : INDEX) : SV_Target {
    printf("%u", which); //~ warning: prints nothing in wgpu
    float4 sampled = images[NonUniformResourceIndex(which)].Sample(smooth, position.xy);
    return sampled + images[1][uint2(position.xy)]; //~ error: one of an array of images without a sampler
}
