#version 460
//@ target: vulkan1.3
//@ has: OpDecorate %kernel WeightTextureQCOM
//@ has: OpDecorate %frames BlockMatchTextureQCOM
//@ has: OpDecorate %window BlockMatchSamplerQCOM
//@ lacks: OpDecorate %picture BlockMatchTextureQCOM
//@ has: OpImageBoxFilterQCOM
//@ has: OpImageGatherQCOM %v4int ... %int_2 %uint_3 ConstOffset
//@ has: OpImageGatherQCOM %v4float ... %int_0 %uint_0 Offset
#extension GL_QCOM_image_processing : require
#extension GL_QCOM_image_processing2 : require
#extension GL_QCOM_image_processing3 : require
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform sampler2DArray kernel;
layout(binding = 2) uniform texture2D frames;
layout(binding = 3) uniform sampler window;
layout(binding = 4) uniform isampler2DArray labels;
layout(binding = 5) uniform texture2D apart;
layout(binding = 6) uniform sampler plain;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    uvec2 at = uvec2(uv), size = uvec2(4);
    color = textureWeightedQCOM(picture, uv, kernel) + textureBoxFilterQCOM(picture, uv, vec2(3));
    color += textureBlockMatchWindowSADQCOM(sampler2D(frames, window), at, sampler2D(frames, window), at, size);
    color += textureGatherV2OffsetQCOM(labels, vec3(uv, 1), ivec2(1, -1), 2);
    color += textureGather4x1OffsetQCOM(sampler2D(apart, plain), uv, ivec2(at));
    if (color.x > 0) color += textureGatherDQCOM(sampler2D(apart, plain), uv);
}
