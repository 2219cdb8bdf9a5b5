#version 450
//@ variant: --target-env=wgpu
//@ variant: -Wnon-uniform-derivative
layout(binding = 0) uniform sampler2D decal;
layout(binding = 2) uniform Settings { int taps; };
layout(binding = 3) readonly buffer Fixed { int many; };
layout(binding = 4) buffer Changing { int few; };
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(0);
    if (at.y < 0.0) discard;
    for (int i = 0; i < taps + many; i++) color += texture(decal, at);
    if (at.x > 0.5) color += textureLod(decal, at, 0.0);
    if (at.x > 0.5) color += texture(decal, at); //~ warning: this takes derivatives where
    color.x += at.x > 0.5 ? dFdx(at.y) : 0.0; //~ warning: this takes derivatives where
    if (few > 0) color += texture(decal, at); //~ warning: this takes derivatives where
                                              //~ note: WGSL takes writable memory to vary
    if (at.y > 1.0) return;
    color.y += fwidth(at.x); //~ warning: this takes derivatives where
}
