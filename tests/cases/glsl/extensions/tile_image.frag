#version 460
//@ has: OpTypeImage %float TileImageDataEXT 0 0 0 2 Unknown
//@ has: OpDecorate %ids Location 1
//@ has: OpExecutionMode %main NonCoherentDepthAttachmentReadEXT
//@ has: OpColorAttachmentReadEXT %v4uint ... %int_2
//@ has: OpStencilAttachmentReadEXT
#extension GL_EXT_shader_tile_image : require
layout(non_coherent_depth_attachment_readEXT) in;
layout(location = 0) tileImageEXT attachmentEXT below;
layout(location = 1) tileImageEXT uattachmentEXT ids[2];
layout(location = 0) out vec4 color;
vec4 dimmed(attachmentEXT from) { return colorAttachmentReadEXT(from) * 0.5; }
void main() {
    color = dimmed(below) + depthAttachmentReadEXT();
    color += colorAttachmentReadEXT(ids[1], 2) + stencilAttachmentReadEXT(1);
}
