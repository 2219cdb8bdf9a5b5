#version 460
#extension GL_ARM_tensors : require
#extension GL_EXT_split_barrier : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_QCOM_tile_shading : require
#extension GL_QCOM_image_processing : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require
layout(shading_rate_xQCOM = 3) in; //~ error: a power of 2
layout(shading_rate_yQCOM = 2) in;
bool gl_EnableOpacityMicromapEXT = true; //~ error: does not agree with the built-in
layout(binding = 0) readonly uniform tensorARM<int, 2> t;
layout(binding = 1) uniform tensorARM<int, 0> none; //~ error: a rank from 1 on
tensorARM<int, 2> unbound; //~ error: only a uniform or a parameter
vec4 blur(sampler2D picture, sampler2DArray kernel) {
    return textureWeightedQCOM(picture, vec2(0), kernel); //~ error: no element or parameter
}
void main() {
    int one;
    float other;
    tensorSizeARM(t, 2); //~ error: below the tensor's rank
    tensorReadARM(t, uint[](0), one); //~ error: a coordinate for each dimension
    tensorReadARM(t, uint[](0, 0), other); //~ error: one of the tensor's elements
    tensorReadARM(t, uint[](0, 0), one, 2); //~ error: a value after them
    tensorWriteARM(t, uint[](0, 0), one); //~ error: a tensor that is not `readonly`
    controlBarrierArrive(2, 2, gl_StorageSemanticsShared, gl_SemanticsAcquire); //~ error: must be release
    controlBarrierWait(2, 2, gl_StorageSemanticsShared, gl_SemanticsRelaxed); //~ error: must be acquire
    gl_WorkGroupSize; //~ error: the device picks
}
