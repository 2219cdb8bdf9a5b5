#version 450
//@ target: wgpu
layout(location = 0) in Varyings {
    vec2 pair;
    float more[2];
    flat int whole;
} passed;
layout(location = 0) out vec4 color;
void main() {
    if (passed.whole == 0) discard;
    color = vec4(passed.pair, passed.more[0] + passed.more[1], passed.whole);
}
