//@ flags: -fvk-auto-shift-bindings -fvk-t-shift 10 all -fvk-u-shift 20 1 -auto-binding-space 1
//@ buffer 1.10: 3
//@ buffer 1.11: 4
//@ expect 1.20: 34
StructuredBuffer<uint> ones;
StructuredBuffer<uint> tens : register(t0);
RWStructuredBuffer<uint> result;
[numthreads(1, 1, 1)] void main() { result[0] = 10 * tens[0] + ones[0]; }
