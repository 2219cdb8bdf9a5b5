#version 330
//@ target: opengl
//@ flags: -fauto-map-locations -fauto-bind-uniforms
//@ has: BuiltIn VertexId
//@ has: BuiltIn InstanceId
//@ has: OpDecorate %offsets Location 2
//@ has: OpDecorate %model Location 0
//@ has: OpDecorate %heights Binding 0
//@ has: OpDecorate %last Binding 2
#extension GL_ARB_explicit_uniform_location : require
uniform vec4 offsets[3];
uniform mat4 model;
layout(location = 1) uniform float scale;
uniform sampler2D heights[2], last;
void main() {
    gl_Position = model * offsets[gl_InstanceID] * scale + gl_VertexID;
    gl_Position += texture(heights[1], vec2(0)) + texture(last, vec2(0));
}
