// Built-ins that only other entry points of the file use stay out of this one.
//@ target: vulkan1.2
//@ lacks: BuiltIn
//@ lacks: GroupNonUniform
//@ lacks: RayTracing
uint lane() { return WaveGetLaneIndex() + WaveGetLaneCount(); }
float3 origin() { return WorldRayOrigin() + DispatchRaysDimensions(); }
float4 main(float2 uv : UV) : SV_Target { return uv.xyxy; }
