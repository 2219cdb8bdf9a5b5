#version 450
struct Pair { int a, b; };
void one(int a, float b) {}
void one(float a, int b) {}
void fill(out float x) { x = 0; }
float twice(float x);
int twice(float x) { return 0; } //~ error: another result
void main() {
    vec3 v = vec3(1, 2); //~ error: needs 3 components, but gets 2
    vec2 w = vec2(1, 2, 3); //~ error: complete before this argument
    mat2 m = mat2(mat2(1), 1); //~ error: takes no other argument
    Pair p = Pair(1); //~ error: needs 2 values, but gets 1
    int i = 1.5; //~ error: cannot convert `float` to `int`
    i += 1.5; //~ error: cannot apply `+=`
    v * w; //~ error: cannot apply `*` to `vec3` and `vec2`
    m * v; //~ error: cannot apply `*`
    v < v; //~ error: cannot apply `<`
    !i; //~ error: cannot apply `!`
    v.x % 2; //~ error: cannot apply `%`
    true ? v : w; //~ error: cannot apply `?:`
    if (i) {} //~ error: cannot convert `int` to `bool`
    v[3]; //~ error: out of range
    v[1.0]; //~ error: expected an integer
    i[0]; //~ error: cannot index
    p.c; //~ error: no member `c`
    float(v.x) = 1; //~ error: cannot assign
    one(1, 1); //~ error: ambiguous
    fill(1.0); //~ error: cannot assign
    normalise(v); //~ error: cannot find function
    //~ help: did you mean `normalize`?
    gl_Positon = vec4(0); //~ error: cannot find variable
    //~ help: did you mean `gl_Position`?
    gl_FragCoord; //~ error: cannot be used in a vertex shader
    gl_VertexID; //~ error: part of OpenGL
    discard; //~ error: cannot be used in a vertex shader
    5000000000; //~ error: does not fit 32 bits
    for (int k = 0;;) { int k; } //~ error: defined twice
}
