#version 450
// A specialization constant is not folded to its default.
//@ spec 0: 3
//@ expect 0: 6
layout(constant_id = 0) const int COUNT = 1;
layout(binding = 0) buffer Data { int result; };
void main() {
    int values[COUNT + 1];
    for (int i = 0; i <= COUNT; i++) values[i] = 2 * i;
    result = COUNT == 1 ? -1 : values[COUNT];
}
