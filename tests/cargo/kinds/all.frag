#version 450
#extension GL_EXT_samplerless_texture_functions : require

layout(set = 0, binding = 0) uniform sampler2DArray layers;
layout(set = 0, binding = 1) uniform sampler2DShadow shadow;
layout(set = 0, binding = 2) uniform samplerCube sky;
layout(set = 0, binding = 3) uniform utexture3D cells;
layout(set = 0, binding = 4) uniform texture2DMS samples;
layout(set = 2, binding = 0, rgba8) writeonly uniform image2D marks;
layout(set = 2, binding = 1, r32ui) uniform uimage2D counts;
layout(set = 2, binding = 2) readonly buffer Weights { float weights[]; };
layout(set = 2, binding = 3) writeonly buffer Log { float entries[]; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    ivec2 at = ivec2(uv);
    color = texture(layers, uv.xyx) * texture(shadow, uv.xyx) + texture(sky, uv.xyx) * weights[0];
    imageStore(marks, at, texelFetch(samples, at, 0));
    imageStore(counts, at, imageLoad(counts, at) + texelFetch(cells, at.xyx, 0));
    entries[0] = color.x;
}
