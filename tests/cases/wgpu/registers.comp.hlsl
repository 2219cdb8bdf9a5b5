// `t0`, `s0` and `u0` would share a binding, and a counter needs one of its own.
//@ target: wgpu
//@ texture 100: r32f size=2x1 1.0 3.0
//@ sampler 200: linear
//@ buffer 400: 1
//@ expect 300: 0.0 2.0
//@ expect 400: 2
Texture2D<float> image : register(t0);
SamplerState smooth : register(s0);
AppendStructuredBuffer<float> results : register(u0);
float middle(Texture2D<float> from) { return from.SampleLevel(smooth, 0.5, 0); }
[numthreads(1, 1, 1)]
void main() { results.Append(middle(image)); }
