#version 460
#extension GL_EXT_shader_tile_image : require
#extension GL_QCOM_tile_shading : require
layout(location = 0) tileImageEXT attachmentEXT pair[2];
layout(location = 1) tileImageEXT attachmentEXT second; //~ error: location 1 is taken
layout(location = 2) tileImageEXT iattachmentEXT signs;
layout(location = 2) out vec4 color; //~ error: another kind of number
tileImageEXT attachmentEXT nowhere; //~ error: needs `location` too
layout(location = 8) tileImageEXT attachmentEXT far; //~ error: at most 7
layout(location = 3) tileImageEXT vec4 plain; //~ error: a tile image cannot have the type `vec4`
layout(binding = 0) uniform attachmentEXT bound; //~ error: cannot have the type `attachmentEXT`
layout(binding = 1, tile_attachmentQCOM) uniform sampler3D deep; //~ error: on the type `sampler3D`
void main() {
    subpassLoad(signs); //~ error: does not take
}
