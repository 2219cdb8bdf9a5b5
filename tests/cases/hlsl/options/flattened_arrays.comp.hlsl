//@ flags: -fspv-flatten-resource-arrays
//@ texture 2: r32f size=1x1 1.0
//@ texture 3: r32f size=1x1 2.0
//@ expect 0: 21.0
Texture2D<float> layers[2] : register(t2);
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)] void main() {
    [unroll] for (int i = 0; i < 2; i++) result[0] += layers[i].Load(0) * (1 + 9 * i);
}
