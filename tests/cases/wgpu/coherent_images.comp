#version 450
// Only an image that is both read and written depends on coherence.
//@ target: wgpu
//@ lacks: Coherent
layout(binding = 0, r32f) coherent uniform image2D source;
layout(binding = 1, r32f) coherent uniform image2D target;
layout(binding = 2, r32f) coherent uniform image2D both; //~ warning: no coherent or volatile images
void main() {
    imageStore(both, ivec2(0), imageLoad(source, ivec2(0)));
    imageStore(target, ivec2(0), imageLoad(both, ivec2(1)));
}
