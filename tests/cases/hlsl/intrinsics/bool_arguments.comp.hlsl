// A function of numbers that is given only `bool`s computes in `float`, as in DXC.
//@ buffer 0: 1 0 0 0
//@ expect 0: 1 0.5 1.5 1
RWStructuredBuffer<uint> words;

[numthreads(1, 1, 1)]
void main() {
    bool yes = words[0];
    words[1] = asuint(max(yes, yes) / 2);
    words[2] = asuint(dot(yes.xxx, yes.xxx) / 2);
    words[3] = asuint(yes);
}
