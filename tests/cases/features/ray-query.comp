#version 460
//@ target: vulkan1.1
// needs: rayQuery VK_EXT_descriptor_indexing VK_KHR_acceleration_structure VK_KHR_buffer_device_address
// needs: VK_KHR_deferred_host_operations VK_KHR_ray_query VK_KHR_shader_float_controls VK_KHR_spirv_1_4
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform accelerationStructureEXT scene;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 0xff, vec3(0), 0, vec3(0, 0, 1), 1);
}
