#version 460
//@ target: vulkan1.3
//@ has: BuiltIn SamplerHeapEXT
//@ has: OpConstantSizeOfEXT
//@ has: OpBufferPointerEXT
//@ lacks: DescriptorSet
// Numbers that no descriptor precedes: 1024 + 4, then 1024 + 8 + (row 1 of 3 columns + column 2) * 4.
//@ has: OpUntypedAccessChainKHR ... %uint_1028
//@ has: OpUntypedAccessChainKHR ... %uint_1052
// A descriptor of 64 bytes lies at 1024 + 64, and what follows it at 1024 + 128.
//@ has: OpUntypedAccessChainKHR ... %uint_1088
//@ has: OpUntypedAccessChainKHR ... %uint_1152
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require
layout(push_constant) uniform Push { uint start; };
layout(buffer_type) uniform Light { vec4 glow; };
layout(buffer_type) buffer Counts { uint counts[]; };
struct Tint { vec3 color; bool is_on; };
struct Material { texture2D sheet; Light light; Tint tint; };
layout(heap_offset = 1024) resourceheap Scene {
    uint unused, chosen;
    layout(row_major) mat3x2 place;
    layout(descriptor_size = 64, r32ui) uimage2D hits;
    layout(buffer_reference) buffer { float gain; } extra;
    Counts counter;
    Material materials[];
} scene;
layout(heap_offset = start) samplerheap { sampler samplers[4]; };
layout(location = 0) in vec3 uv;
layout(location = 0) out vec4 color;
vec4 look_up(texture2D sheet) {
    return texture(sampler2D(sheet, samplers[samplers.length() - 1]), scene.place * uv);
}
void main() {
    Tint tint = scene.materials[scene.chosen].tint;
    color = look_up(scene.materials[scene.chosen].sheet) * scene.materials[0].light.glow;
    if (tint.is_on) color.rgb *= tint.color * scene.extra.gain * scene.materials[1].tint.color.y;
    scene.counter.counts[imageAtomicAdd(scene.hits, ivec2(uv), 1)]++;
}
