#version 460
//@ flags: -R -fdefault-block 5 0
//@ uniform 5: 2.0 1 @16 3.0 @32 4.0 @48 10.0
//@ combined 3: rgba32f size=1x1 7.0 0.0 0.0 0.0
//@ buffer 1: 0 5 6 7
//@ expect 1: 0 6 9 6
//@ expect 0: 10.0 70.0 5.0 6.0 6.0
struct Material { sampler2D sheet; float gain; };
uniform float scale;
layout(location = 7) uniform bool is_on;
uniform float weights[2];
layout(binding = 3) uniform Material material;
layout(binding = 1, offset = 4) uniform atomic_uint first;
layout(binding = 1) uniform atomic_uint later[2];
layout(binding = 0, shared) buffer Out { float numbers[]; };
float twice = scale * weights[0];
uint next(atomic_uint counter) { return atomicCounterIncrement(counter); }
float shade(Material sampler) { return texture(sampler.sheet, vec2(0)).x * sampler.gain; }
void main() {
    numbers[0] = is_on ? twice + weights[1] : 0;
    numbers[1] = shade(material);
    numbers[2] = next(first);
    numbers[3] = atomicCounterDecrement(later[1]);
    numbers[4] = atomicCounterCompSwap(later[0], 6u, 9u);
    memoryBarrierAtomicCounter();
}
