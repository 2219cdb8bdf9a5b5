//@ has: OpExecutionMode %main DerivativeGroupQuads
RWStructuredBuffer<float> data;
[numthreads(2, 2, 1)]
void main(uint i : SV_GroupIndex) { data[i] = ddx(data[i]); }
