#version 450
//@ target: wgpu
layout(binding = 0) uniform samplerBuffer texels; //~ error: wgpu does not support texel buffers
layout(binding = 2) writeonly uniform image2D target; //~ error: storage images without a format
layout(binding = 3) uniform samplerBuffer unused;
layout(location = 0) out vec4 color;
void main() {
    color = texelFetch(texels, 0);
    imageStore(target, ivec2(0), color);
}
