RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    uint n = data[0];
    if (n = 1) data[0] = 0; //~ warning: this condition assigns
    else if (n = 2) data[0] = 1; //~ warning: this condition assigns
    while (n = data[n]) {} //~ warning: this condition assigns
    for (; n = data[n];) {} //~ warning: this condition assigns
    do {} while (n = data[n]); //~ warning: this condition assigns
    if ((n = data[1])) data[1] = 0;
    if (uint m = data[2]) data[2] = m;
    while (n >>= 1) {}
}
