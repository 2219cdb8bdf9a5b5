//@ texture 0: rgba32f size=1x1 1.0 2.0 3.0 4.0
//@ expect 1: 3.0 4.0
struct Alpha { float value; };
struct Texel { float red; float others[2]; Alpha alpha; };
Texture2D<Texel> map : register(t0);
RWStructuredBuffer<float> result : register(u1);
[numthreads(1, 1, 1)] void main() {
    Texel texel = map[uint2(0, 0)];
    result[0] = texel.others[1];
    result[1] = texel.alpha.value;
}
