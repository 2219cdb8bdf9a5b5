#version 450
#extension GL_EXT_control_flow_attributes : require
// Calls, aggregates, loops and branches on constants come down to one store.
//@ expect 0: 26
//@ 1 -O: OpStore
//@ 1 -O: OpLabel
//@ 1 -O: OpVariable
struct Span { int start; ivec2 steps[2]; };
layout(binding = 0) buffer Data { int result; };
int calls = 0;
int stride(Span span, int which) {
    calls++;
    switch (which) {
    case 0: return span.steps[0].y;
    default: return span.steps[1].x;
    }
}
void main() {
    Span span = Span(10, ivec2[](ivec2(1, 3), ivec2(5, 7)));
    int sum = span.start;
    [[unroll]] for (int i = 0; i < 3; i++) sum += stride(span, i);
    result = 0;
    result = sum > 0 ? sum + calls : -1;
}
