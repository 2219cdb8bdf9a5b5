#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_scalar_block_layout : require
//@ target: vulkan1.2
//@ has --emit=reflection: "kind": "combined_image_sampler",
//@ has --emit=reflection: "kind": "input_attachment",
//@ has --emit=reflection: "kind": "storage_texel_buffer",
//@ has --emit=reflection: "count": null,
//@ has --emit=reflection: "count": 6,
//@ 1 --emit=reflection: "is_comparison": true,
//@ 2 --emit=reflection: "is_used": false,
//@ has --emit=reflection: "comment": "The \"last\" pass."
//@ has --emit=reflection: "name": "b", "offset": 12, "size": 12, "type": "f32x3"
//@ has --emit=reflection: "name": "gain", "id": 4, "scalar": "f32", "default_bits": 1065353216
//@ has --emit=reflection: "features": [...runtimeDescriptorArray", "scalarBlockLayout"
//@ has --emit=rust: pub const SHADOWS_BINDING: u32 = 3;
//@ has --emit=rust: pub b: [f32; 3],
layout(set = 1, binding = 0) uniform sampler2D textures[];
layout(set = 1, binding = 3) uniform sampler2DShadow shadows[6];
// The "last" pass.
layout(input_attachment_index = 0, binding = 0) uniform subpassInput last;
layout(binding = 1, r32f) readonly uniform imageBuffer texels;
layout(binding = 2, scalar) uniform Tight { vec3 a; vec3 b; };
layout(constant_id = 4) const float gain = 1;

layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;

float lit(sampler2DShadow map) { return texture(map, b); }

void main() {
    color = texture(textures[index], a.xy) * lit(shadows[1]) * gain;
}
