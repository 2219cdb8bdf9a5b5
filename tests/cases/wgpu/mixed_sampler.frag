#version 450
//@ target: wgpu
layout(binding = 0) uniform texture2D color_map;
layout(binding = 1) uniform texture2D shadow_map;
layout(binding = 2) uniform sampler both;
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(color_map, both), vec2(0)); //~ error: both with and without comparison
    color *= texture(sampler2DShadow(shadow_map, both), vec3(0));
}
