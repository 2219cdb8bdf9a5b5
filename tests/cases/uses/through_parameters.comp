#version 450
// Uses are seen through calls that stay calls.
//@ 1 --emit=reflection: "is_filtered": true
//@ 3 --emit=reflection: "is_used": true
layout(binding = 0) uniform sampler2D sampled;
layout(binding = 1) uniform sampler2D fetched;
layout(binding = 2) uniform sampler2D unreached;
layout(binding = 3) buffer Out { vec4 result; };
vec4 inner(sampler2D a, sampler2D b) { return texelFetch(a, ivec2(0), 0) + textureLod(b, vec2(0), 0); }
vec4 outer(sampler2D a, sampler2D b) { return inner(b, a); }
vec4 never() { return outer(unreached, fetched); }
void main() { result = outer(sampled, fetched); }
