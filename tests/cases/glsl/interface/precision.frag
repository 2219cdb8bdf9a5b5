#version 310 es
//@ has: OpDecorate %color RelaxedPrecision
//@ has: OpDecorate %tex RelaxedPrecision
//@ has: OpDecorate %count RelaxedPrecision
//@ has: OpDecorate %after RelaxedPrecision
//@ lacks: OpDecorate %uv RelaxedPrecision
//@ lacks: OpDecorate %inner RelaxedPrecision
precision mediump float;
layout(binding = 0) uniform sampler2D tex;
layout(location = 0) in highp vec2 uv;
layout(location = 1) flat in int count;
layout(location = 0) out vec4 color;
void main() {
    {
        precision highp float;
        vec4 inner = texture(tex, uv);
        color = inner;
    }
    float after = float(count);
    color *= after;
}
