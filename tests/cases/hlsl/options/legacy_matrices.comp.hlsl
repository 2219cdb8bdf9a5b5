//@ flags: -fspv-use-legacy-buffer-matrix-order
//@ buffer 0: 1.0 2.0 3.0 4.0
//@ expect 0: 2.0 2.0 3.0 4.0
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() { data.Store<float>(0, data.Load<float2x2>(0)._m01); }
