#version 460
//@ flags: -gVS
//@ target: vulkan1.3
//@ has: DebugTypeMatrix
//@ has: OpString "float16_t"
//@ has: OpString "address"
//@ has: OpString "@sampled_image"
//@ lacks: OpString "elsewhere.glsl"
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_GOOGLE_cpp_style_line_directive : require
layout(constant_id = 0) const int COUNT = 2;
layout(buffer_reference) buffer Node;
layout(buffer_reference) readonly buffer Node { Node next; double weights[]; };
layout(push_constant) uniform Push { Node first; mat2x3 turn; };
layout(binding = 0) uniform sampler2D map;
layout(location = 0) out vec4 color;
// The module holds this file's text, so its lines are this file's.
#line 1000 "elsewhere.glsl"
void main() {
    Node second = first.next;
    float16_t halves[COUNT * 2][2];
    halves[0][1] = float16_t(second.weights[1]);
    bvec2 inside = lessThan(gl_FragCoord.xy, vec2(halves[0][1]));
    color = texture(map, vec2(inside)) + vec4(turn[0], 1);
}
