// Lets one text be GLSL and HLSL. A shader defines `result`, which makes one vector of the output.
#define WORKGROUP 64u

#ifdef __HLSL_VERSION
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define mix lerp
#define fract frac
#define inversesqrt rsqrt
#define shared groupshared
#define barrier GroupMemoryBarrierWithGroupSync
[[vk::binding(0)]] StructuredBuffer<float4> inputs;
[[vk::binding(1)]] RWStructuredBuffer<float4> outputs;

vec4 result(uint index, uint local);

[numthreads(WORKGROUP, 1, 1)]
void main(uint3 index : SV_DispatchThreadID, uint local : SV_GroupIndex) {
    outputs[index.x] = result(index.x, local);
}
#else
layout(local_size_x = WORKGROUP) in;
layout(binding = 0) readonly buffer Inputs { vec4 inputs[]; };
layout(binding = 1) buffer Outputs { vec4 outputs[]; };

vec4 result(uint index, uint local);

void main() {
    outputs[gl_GlobalInvocationID.x] = result(gl_GlobalInvocationID.x, gl_LocalInvocationIndex);
}
#endif
