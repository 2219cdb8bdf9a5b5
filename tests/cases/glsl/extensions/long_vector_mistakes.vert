#version 460
#extension GL_EXT_long_vector : require
#extension GL_NV_cooperative_vector : require
layout(constant_id = 0) const int N = 8;
layout(location = 0) in vector<float, 5> wide; //~ error: cannot have the type `vector<float, 5>`
struct Layer { coopvecNV<float, 4> weights; };
layout(binding = 0) buffer B { Layer layer; float data[]; }; //~ error: cannot have the type `Layer`
layout(binding = 1) buffer C { vector<float, N> open; }; //~ error: cannot have the type `vector<float, N>`
void main() {
    vector<vec2, 5> a; //~ error: needs a component type and a size
    vector<float, 0> b; //~ error: from 1 to 32768 components
    vector<float, 5> five;
    vector<float, N> some;
    five.x; //~ error: no member
    five[5]; //~ error: 5
    five + some; //~ error: cannot apply `+`
    vector<float, 6>(five); //~ error: needs 6 components, but gets 5
    vector<float, 5>(five, 1); //~ error: is complete before
    vec2(some); //~ error: cannot construct
    outerProduct(five, five); //~ error: another type than `vector<float, 5>`
    coopvecNV<float, 5> f;
    coopvecNV<int, 5> i;
    f = i; //~ error: expected `coopvecNV<float, 5>`
    f + i; //~ error: cannot apply `+`
    f == f; //~ error: cannot apply `==`
    sin(f); //~ error: another type than
    float local[8];
    coopVecLoadNV(f, local, 0); //~ error: in a buffer or in shared memory
    coopVecMatMulNV(f, f, 0, data, 0, 0, 6, 5, 0, false, 16); //~ error: a component for each row
    coopVecOuterProductAccumulateNV(f, i, data, 0, 0, 3, 0); //~ error: one component type
    data.length64(); //~ error: needs GL_EXT_shader_64bit_indexing
}
