//@ flags: -HV 2018
template<class T> T same(T x) { return x; } //~ error: templates need HLSL 2021
struct Bits { uint low : 4; }; //~ error: bit-fields need HLSL 2021

[numthreads(1, 1, 1)]
void main() {}
