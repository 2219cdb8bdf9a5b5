#version 460
//@ target: vulkan1.3
//@ has: OpExecutionMode %main TileShadingRateQCOM 2 4 1
//@ lacks: LocalSize
//@ has: %counts = OpVariable ... TileAttachmentQCOM
//@ has: OpDecorate %colors Binding 0
//@ has: OpDecorate %depth NonWritable
//@ has: BuiltIn TileApronSizeQCOM
//@ has: OpCapability StorageImageArrayNonUniformIndexing
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_QCOM_tile_shading : require
layout(shading_rate_xQCOM = 2, shading_rate_yQCOM = 4) in;
layout(binding = 0, tile_attachmentQCOM, rgba8) uniform image2D colors[2];
layout(binding = 1, tile_attachmentQCOM, r32f) readonly uniform image2D depth;
layout(binding = 2, tile_attachmentQCOM, r32ui) uniform uimage2D counts;
layout(binding = 3, tile_attachmentQCOM) uniform sampler2D normals;
vec4 load(readonly image2D from, ivec2 at) { return imageLoad(from, at); }
void count(layout(r32ui) uimage2D in_here, ivec2 at) { imageAtomicAdd(in_here, at, gl_TileDimensionQCOM.z); }
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy + gl_TileOffsetQCOM - gl_TileApronSizeQCOM);
    imageStore(colors[nonuniformEXT(at.x & 1)], at, load(colors[0], at) * load(depth, at).x + texelFetch(normals, at, 0));
    count(counts, at);
}
