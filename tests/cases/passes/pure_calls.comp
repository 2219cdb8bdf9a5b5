#version 450
// A call that stays is shared or dropped if it has no effect, and only then.
//@ buffer 0: 3 1 0 0 0
//@ expect 0: 3 3 0 12 6
//@ 5 -Os: OpFunctionCall
layout(binding = 0) buffer Data { uint given, scale, none, scaled, counted; };
uint triangle(uint n) {
    uint sum = 0u;
    for (uint i = 0u; i < n; i++) sum += i;
    return sum;
}
uint reads(uint n) {
    uint sum = 0u;
    for (uint i = 0u; i < n; i++) sum += scale;
    return sum;
}
void writes(uint n) {
    for (uint i = 0u; i < n; i++) counted++;
}
void main() {
    uint n = given;
    triangle(n + 1u);
    reads(n + 1u);
    none = triangle(n) / 2u - triangle(n) % 2u;
    uint before = reads(n);
    scale = 3u;
    scaled = before + reads(n);
    writes(n);
    writes(n);
}
