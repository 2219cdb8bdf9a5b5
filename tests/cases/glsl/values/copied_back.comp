#version 450
// An `inout` argument gets its parameter's value back, also if the function never writes that.
//@ buffer 0: 1 0 0
//@ expect 0: 1 2 3
layout(binding = 0) buffer Data { int stored, results[2]; };
struct Pair { int a, b; };
int number = 2;
Pair pair = Pair(0, 3);
void spoil(inout int x, inout int y, inout Pair z) { stored = number = pair.b = 9; }
void main() {
    spoil(stored, number, pair);
    results = int[](number, pair.b);
}
