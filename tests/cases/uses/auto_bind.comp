#version 450
// As with glslc, what is used is numbered first, and a branch that a constant rules out is no use.
//@ flags: -fauto-bind-uniforms
//@ has: OpDecorate %spare Binding 1
//@ has: OpDecorate %ruled_out Binding 2
//@ has: OpDecorate %result Binding 0
uniform sampler2D spare, ruled_out;
buffer Result { float number; } result;
const bool SAMPLES = false;
float look() { return textureLod(ruled_out, vec2(0), 0).x; }
void main() {
    if (SAMPLES) result.number = look();
    else result.number = 7;
}
