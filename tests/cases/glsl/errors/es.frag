#version 310 es
layout(location = 0) out vec4 color[2]; //~ error: no default precision
layout(binding = 0) uniform sampler2D textures[2];
float sin(float x) { return x; } //~ error: does not allow `sin`
void main() {
    float f = 1; //~ error: cannot convert `int` to `float`
    int sample; //~ error: reserved word
    int image1D; //~ error: reserved word
    double d; //~ error: `double` needs
    float list[1] = { 1.0 }; //~ error: not part of GLSL ES
    int i = 0;
    texture(textures[i], vec2(0)); //~ error: needs `#version 320 es`
    color[i] = vec4(0); //~ error: not part of GLSL ES
}
