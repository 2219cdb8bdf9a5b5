#version 460
// needs: shaderSampledImageArrayDynamicIndexing shaderStorageBufferArrayDynamicIndexing
// needs: shaderStorageImageArrayDynamicIndexing shaderUniformBufferArrayDynamicIndexing
// unnoticed: shaderSampledImageArrayDynamicIndexing shaderStorageBufferArrayDynamicIndexing
// unnoticed: shaderStorageImageArrayDynamicIndexing shaderUniformBufferArrayDynamicIndexing
layout(binding = 0) buffer Sums { float sum; } sums[2];
layout(binding = 1) uniform Gains { float gain; } gains[2];
layout(binding = 2, r32f) uniform image2D heights[2];
layout(binding = 3) uniform sampler2D maps[2];
void main() {
    uint i = gl_WorkGroupID.x;
    sums[i].sum = gains[i].gain * imageLoad(heights[i], ivec2(0)).x * textureLod(maps[i], vec2(0), 0).x;
}
