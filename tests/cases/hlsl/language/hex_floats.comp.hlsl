//@ expect 0: 3.0 0.25 1.0 10.0 2.0 1.0 30.0 0.0
RWStructuredBuffer<float> numbers : register(u0);
[numthreads(1, 1, 1)] void main() {
    numbers[0] = 0x1.8p1;
    numbers[1] = 0x1p-2f;
    numbers[2] = 0x.8P+1;
    numbers[3] = 0xAp0;
    numbers[4] = 0x1.p1;
    numbers[5] = 0x10000000000000000000p-76;
    numbers[6] = 0x1e.x;
    // As in DXC, this comment goes on: \ 
    numbers[7] = 1;
    //~^^ warning: swallows the next line
}
