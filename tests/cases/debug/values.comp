#version 450
//@ flags: -gVS
//@ buffer 0: 3 0
//@ expect 0: 3 13
//@ has: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
//@ lacks: OpLine
//@ has: DebugDeclare
//@ lacks -O: DebugDeclare
//@ has -O: DebugInlinedAt
//@ has --emit=reflection: "VK_KHR_shader_non_semantic_info"
// The test `debugger` checks that each `shown = x;` stores what a debugger would show as `x`.
layout(binding = 0) buffer Data { uint given; volatile uint shown; };

struct Pair { uint a, b; };
uint calls = 0;

uint twice(uint x) {
    uint doubled = 2 * x;
    shown = x;
    shown = doubled;
    return doubled;
}

void raise(inout uint level, uint by) {
    shown = level;
    if (by > 4) return;
    level += twice(by);
    shown = level;
}

void main() {
    uint n = given, chosen = 1;
    if (n > 2) {
        chosen = 5;
        shown = chosen;
    } else {
        shown = chosen;
        uint n = 9;
        shown = n;
    }
    shown = chosen;
    shown = n;

    uint cheap = 2;
    if (n == 7) cheap = 4;
    shown = cheap;

    Pair pair = Pair(n, 6);
    pair.b += chosen;
    shown = pair.a;
    shown = pair.b;

    uint sum = 0;
    for (uint i = 0; i < n; i++) {
        shown = sum;
        if (i == 1) continue;
        sum += i;
        shown = i;
    }
    switch (n) {
    case 1:
        sum = 20;
    case 2:
        shown = sum;
        break;
    default:
        shown = sum;
    }
    raise(sum, 2);
    shown = sum;
    raise(chosen, 1);
    shown = chosen;
    calls += sum + chosen;
    shown = calls;
}
