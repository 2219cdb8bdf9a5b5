#version 450
//@ image 0: r32f size=1x1 2.0
//@ image 1: rgba32f size=1x1 1.0 2.0 3.0 4.0
//@ expect 0: 4.0
//@ expect 1: 2.0 4.0 6.0 8.0
//@ lacks: WithoutFormat
layout(binding = 0, r32f) uniform image2D narrow;
layout(binding = 1, rgba32f) uniform image2D wide;

vec4 first(image2D);
void twice(image2D image) { imageStore(image, ivec2(0), first(image) * 2); }

void main() {
    twice(narrow);
    twice(wide);
}

vec4 first(image2D image) { return imageLoad(image, ivec2(0)); }
