// HLSL's default matrices are row-major to SPIR-V. Each kind of register has its own bindings.
//@ target: wgpu
//@ uniform 0: 1.0 2.0 3.0 0.0  4.0 5.0 6.0 0.0  7.0 8.0 9.0 0.0  10.0 11.0 12.0 0.0
//@ buffer 100: 1.0 0.0 0.0 1.0
//@ expect 300: 11.0 13.0 15.0 8.0
cbuffer Transform : register(b0) { float3x4 transform; };
StructuredBuffer<float4> points : register(t0);
RWStructuredBuffer<float4> results : register(u0);
[numthreads(1, 1, 1)]
void main() {
    results[0] = float4(mul(transform, points[0]), transform[1][2]);
}
