#version 450
//@ target: wgpu
//@ warning: `COUNT` keeps its default value
//@ expect 0: 3
layout(constant_id = 0) const int COUNT = 2;
layout(binding = 0) buffer Out { int last; };
shared int numbers[COUNT > 0 ? COUNT + 1 : 1];
void main() {
    for (int i = 0; i <= COUNT; i++) numbers[i] = i + 1;
    last = numbers[COUNT];
}
