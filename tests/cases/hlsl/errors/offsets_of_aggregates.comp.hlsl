struct Pair { float a, b; };
cbuffer Settings {
    float first : packoffset(c0);
    Pair pair : packoffset(c0.z); //~ error: must be a multiple of 16
    float list[2] : packoffset(c2.y); //~ error: must be a multiple of 16
    float2 size : packoffset(c5.y);
};
[numthreads(1, 1, 1)] void main() {}
