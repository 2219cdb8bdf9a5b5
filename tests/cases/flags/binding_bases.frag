#version 450
//@ flags: -fubo-binding-base 10 -fssbo-binding-base frag 20 -fssbo-binding-base vert 99
//@ flags: -ftexture-binding-base 30 -fsampler-binding-base 40 -fimage-binding-base 50 -fauto-bind-uniforms
//@ has: %given Binding 11$
//@ has: %stored Binding 20$
//@ has: %picture Binding 32$
//@ has: %state Binding 40$
//@ has: %target Binding 50$
layout(binding = 1) uniform Given { vec2 uv; } given;
buffer Stored { vec4 color; } stored;
layout(binding = 2) uniform texture2D picture;
uniform sampler state;
writeonly uniform image2D target;

void main() {
    imageStore(target, ivec2(0), stored.color * texture(sampler2D(picture, state), given.uv));
}
