#version 450
#extension GL_EXT_descriptor_heap : require
//@ target: vulkan1.3
//@ 1: BuiltIn ResourceHeapEXT
//@ 1: BuiltIn SamplerHeapEXT
//@ has: OpBufferPointerEXT
//@ has: OpUntypedImageTexelPointerEXT
//@ has: ArrayStride 64
//@ lacks: Binding
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, r32ui) uniform uimage2D counts[];
layout(descriptor_heap, descriptor_stride = 64) buffer Material { uint albedo; vec4 tints[]; } materials[];
layout(location = 0) flat in int material;
layout(location = 0) out vec4 color;

vec4 fetch(texture2D image, sampler how) { return texture(sampler2D(image, how), gl_FragCoord.xy); }

void main() {
    color = fetch(textures[materials[material].albedo], samplers[1]) * materials[material].tints.length();
    imageAtomicAdd(counts[material], ivec2(0), 1u);
}
