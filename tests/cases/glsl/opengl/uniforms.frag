#version 460
//@ target: opengl
//@ has: OpExecutionMode %main OriginLowerLeft
//@ lacks: OriginUpperLeft
//@ has: OpExecutionMode %main PixelCenterInteger
//@ has: OpDecorate %tint Location 3
//@ has -O: %tint = OpVariable ... UniformConstant %
//@ has -O: OpLoad %v4float %tint
//@ has: OpDecorate %materials Location 5
//@ has: OpDecorate %movable Location 11
//@ has: OpDecorate %movable Binding 0
//@ has: OpDecorate %later Offset 8
//@ has: OpDecorate %other Offset 16
//@ has: %first = OpVariable ... AtomicCounter
//@ has: OpCapability AtomicStorageOps
//@ has: OpConstant %uint 3400
#if defined(VULKAN) || GL_SPIRV != 100
#error the wrong macros
#endif
struct Material { mat3 turn; bool is_lit; sampler2D sheet; };
layout(location = 3) uniform vec4 tint = vec4(1, 2, 3, 4);
layout(location = 5) uniform Material materials[2];
layout(location = 11) uniform sampler2D movable;
layout(binding = 1) uniform sampler2D sampler;
uniform sampler2D lost; //~ warning: stays on unit 0
layout(binding = 0, offset = 4) uniform atomic_uint first;
layout(binding = 0) uniform atomic_uint later[2];
layout(binding = 1, offset = 16) uniform atomic_uint;
layout(binding = 1) uniform atomic_uint other;
layout(binding = 1) uniform Block { vec2 uv; };
layout(pixel_center_integer) in vec4 gl_FragCoord;
layout(location = 0) out vec4 color;
uint next(atomic_uint counter) { return atomicCounterIncrement(counter); }
vec4 shade(Material material) { return texture(material.sheet, material.turn[0].xy); }
void main() {
    color = tint + texture(materials[1].sheet, uv) + texture(movable, uv) + texture(sampler, uv);
    if (materials[0].is_lit) color += shade(materials[0]);
    color.x += next(first) + next(later[1]) + atomicCounterCompSwap(other, 1u, 2u);
    memoryBarrier();
    memoryBarrierAtomicCounter();
}
