#version 450
//@ target: wgpu
layout(binding = 0) uniform sampler2D image;
layout(binding = 1, r32ui) uniform uimage2D counts;
layout(binding = 2) uniform sampler2DArray layers;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    color = textureGatherOffset(image, uv, ivec2(uv)); //~ error: texel offsets that are not constant
    color.xy += textureQueryLod(image, uv); //~ error: OpImageQueryLod
    color.x += imageAtomicAdd(counts, ivec2(0), 1u); //~ error: atomics on images
    color.xy += textureSize(layers, 0).xy;
    color.z += textureSize(layers, 1).z; //~ error: number of layers
}
