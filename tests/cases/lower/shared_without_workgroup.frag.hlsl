groupshared float4 tile;
float4 main() : SV_Target { return tile; } //~ error: only compute, task and mesh shaders
