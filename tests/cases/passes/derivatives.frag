#version 450
// A derivative or a sample stays on its side of a branch. Only a later one gives way to an earlier.
//@ 2 -O: OpDPdx
//@ 1 -O: OpImageSampleImplicitLod
//@ 2 -O: OpSelectionMerge
//@ lacks -O: OpSelect %
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    vec4 texel = texture(image, uv);
    float slope = 0.0;
    if (uv.x > 0.5) slope = dFdx(uv.y);
    if (uv.y > 0.5) color = texel + texture(image, uv);
    color.w = slope + dFdx(uv.y);
}
