#version 450
#extension GL_EXT_buffer_reference : require
//@ target: vulkan1.2
//@ uniform 0: 1.5 @16 &1.1
//@ buffer 1.1: -7
//@ combined 2: r32f size=2x1 linear 1.0 3.0
//@ texture 3: r32f size=2x2 levels=2 0.0*4 9.0
//@ sampler 4: nearest
//@ image 5: r32ui size=2x1 layers=2
//@ texture-buffer 6: r32f 4.0 5.0
//@ push: 0.25
//@ spec 3: 11
//@ expect 1: 1.5 2.0 9.0 5.0 0.25 -7 11
//@ expect 5: 0 0 _ 8
//@ has: OpDecorate %target Binding 5$
//@ lacks -O: OpCapability Float64
layout(buffer_reference) buffer Far { int value; };
layout(binding = 0) uniform Given { float scale; layout(offset = 16) Far far; };
layout(binding = 1) buffer Found { float floats[5]; int ints[2]; };
layout(binding = 2) uniform sampler2D ramp;
layout(binding = 3) uniform texture2D levels;
layout(binding = 4) uniform sampler plain;
layout(binding = 5, r32ui) uniform uimage2DArray target;
layout(binding = 6) uniform samplerBuffer texels;
layout(push_constant) uniform Pushed { float pushed; };
layout(constant_id = 3) const int CHOSEN = 1;

void main() {
    floats[0] = scale;
    floats[1] = textureLod(ramp, vec2(0.5), 0.0).r;
    floats[2] = textureLod(sampler2D(levels, plain), vec2(0.5), 1.0).r;
    floats[3] = texelFetch(texels, 1).r;
    floats[4] = pushed;
    ints[0] = far.value;
    ints[1] = CHOSEN;
    imageStore(target, ivec3(1, 0, 1), uvec4(8));
}
