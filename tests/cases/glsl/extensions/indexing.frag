#version 450
#extension GL_EXT_nonuniform_qualifier : require
//@ has: OpCapability RuntimeDescriptorArray
//@ has: OpCapability SampledImageArrayNonUniformIndexing
//@ has: OpTypeArray %... %uint_3
layout(binding = 0) uniform sampler2D open_ended[];
layout(binding = 1) uniform sampler2D three[];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;
void main() { color = texture(open_ended[nonuniformEXT(which)], vec2(0)) + texture(three[2], vec2(0)); }
