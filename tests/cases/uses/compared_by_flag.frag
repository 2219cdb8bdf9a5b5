#version 450
// For wgpu, a comparison that constants rule out is none.
//@ target: wgpu
//@ 2 --emit=reflection: "is_comparison": true
//@ 1: OpTypeImage %float 2D 1
//@ 1: OpTypeImage %float 2D 0
layout(binding = 0) uniform texture2D color_map;
layout(binding = 1) uniform texture2D shadow_map;
layout(binding = 2) uniform sampler plain;
layout(binding = 3) uniform samplerShadow nearer;
layout(location = 0) out vec4 color;
vec4 look(texture2D map, bool is_depth) {
    return is_depth ? vec4(texture(sampler2DShadow(map, nearer), vec3(0.5)))
                    : texture(sampler2D(map, plain), vec2(0.5));
}
void main() { color = look(color_map, false) * look(shadow_map, true); }
