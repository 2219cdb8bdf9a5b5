//@ flags: -Wglslang_only
struct Pair { int a, b; };
Pair operator+(Pair p, Pair q) { return p; } //~ warning: an operator outside a struct
uint pick(int x) { return 1; }
uint pick(uint x) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    float4 spread = float4(0); //~ warning: DXC does not take a constructor that spreads one number
    Pair empty = {}; //~ warning: a value without components
    Pair built = Pair(1, 2); //~ warning: a constructor of a struct
    Pair filled = 0; //~ warning: a number as a struct
    bool same = empty == built; //~ warning: a comparison of structs
    pick(1); //~ warning: which it finds ambiguous
    pick(1u);
}
