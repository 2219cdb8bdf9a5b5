RWStructuredBuffer<float> data;
[numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex) { data[i] = ddx(data[i]); } //~ error: does not divide into quads
