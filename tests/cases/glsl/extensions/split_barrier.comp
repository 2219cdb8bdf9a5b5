#version 460
//@ target: vulkan1.3
//@ has: OpControlBarrierArriveEXT %int_2 %int_2 %int_260
//@ has: OpControlBarrierWaitEXT %int_2 %int_2 %int_258
//@ has: MultipleWaitQueuesQCOM 2
//@ has: OpExecutionModeId %main OpacityMicromapIdKHR %gl_EnableOpacityMicromapEXT
//@ has: OpDecorate %gl_EnableOpacityMicromapEXT SpecId 3
//@ has: OpFetchMicroTriangleVertexPositionNV
#extension GL_EXT_split_barrier : require
#extension GL_QCOM_multiple_wait_queues : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require
#extension GL_NV_displacement_micromap : require
layout(local_size_x = 2) in;
layout(constant_id = 3) gl_EnableOpacityMicromapEXT;
layout(binding = 0) buffer Data { vec3 points[]; };
layout(binding = 1) uniform accelerationStructureEXT scene;
shared vec3 passed[2];
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 255, vec3(0), 0, vec3(1), 1);
    passed[gl_LocalInvocationIndex] = fetchMicroTriangleVertexPositionNV(scene, 0, 0, 0, ivec2(1));
    controlBarrierArrive();
    [[multiple_wait_queuesQCOM(2)]] for (int i = 2; i < points.length(); i++) points[i] *= 2;
    controlBarrierWait();
    if (gl_EnableOpacityMicromapEXT) points[gl_LocalInvocationIndex] = passed[0] + passed[1];
}
