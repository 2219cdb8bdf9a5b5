//@ flags: -fhlsl-16bit-types
RWStructuredBuffer<float> data;
int twice(int a) { return a * 2; }
[numthreads(1, 1, 1)] void main() {
    int radius = 3.7; //~ warning: changes 3.7 to 3
    uint below = -0.5; //~ warning: changes -0.5 to 0
    int doubled = twice(0.5); //~ warning: changes 0.5 to 0
    uint16_t small = 70000; //~ warning: changes 70000 to 4464
    float16_t huge = 1e6; //~ warning: changes 1000000.0 to inf
    float odd = 16777217; //~ warning: changes 16777217 to 16777216.0
    int whole = 3.0, cast = (int)3.7, made = int(3.7), sign = 0x80000000;
    uint all = -1;
    float tenth = 0.1, unit = all * 1.0 / 0xffffffffu;
    bool yes = 2;
    whole *= 0.5;
    data[0] = radius < 2.5;
}
