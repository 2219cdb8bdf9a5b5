// Inputs, outputs and derivatives of 16 bits are widened.
//@ target: wgpu
//@ flags: -fhlsl-16bit-types
//@ lacks: StorageInputOutput16
float16_t4 main(float16_t2 uv : UV) : SV_Target { return float16_t4(uv, ddx(uv)); }
