#version 450
struct Light { vec3 color; float range radius; }; //~ error: expected `;`, found `radius`
uniform @ Lights { Light sun; }; //~ error: unexpected character `@`
float fade(float d) { return d * ; } //~ error: expected an expression
void main() {
    vec3 tint = sun.
    float power = fade(sun.range); //~ error: expected `;`, found `power`
    int count total; //~ error: expected `;`, found `total`
    tint *= power * count;
    tint = nowhere; //~ error: `nowhere`
}
