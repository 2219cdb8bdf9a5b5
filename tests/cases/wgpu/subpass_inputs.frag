#version 450
// A subpass input is a texture, read at the pixel's own position.
//@ target: wgpu
//@ lacks: SubpassData
//@ lacks: InputAttachment
//@ 2: OpImageFetch
//@ 1: BuiltIn FragCoord
//@ 2 --emit=reflection: "kind": "sampled_image"
layout(binding = 0, input_attachment_index = 0) uniform subpassInput earlier;
layout(binding = 1, input_attachment_index = 1) uniform usubpassInputMS samples;
layout(location = 0) out vec4 color;
vec4 load(subpassInput from) { return subpassLoad(from); }
void main() { color = load(earlier) + subpassLoad(samples, 1); }
