// needs: VK_KHR_relaxed_block_layout
cbuffer Light : register(b0) { float power; float3 color; };
RWStructuredBuffer<float4> lit : register(u1);
[numthreads(1, 1, 1)]
void main() { lit[0] = float4(color, power); }
