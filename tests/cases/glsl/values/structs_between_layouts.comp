#version 450
//@ variant: --target-env=vulkan1.0
//@ variant: --target-env=vulkan1.2
//@ uniform 0: 0 7 @16 3 @32 4 @48 1 0 @64 5 @80 6
//@ expect 1: 0 1 3 104  1 0 5 6  1
struct Lamp { bool hidden; bool lit; uint links[2]; };
layout(binding = 0) uniform In { Lamp lamps[2]; };
layout(binding = 1) buffer Out { Lamp changed, copied; bool equal; };

Lamp relink(Lamp lamp, uint which) { lamp.links[which] += 100; return lamp; }

void main() {
    Lamp all[2] = lamps;
    changed = relink(all[0], uint(lamps[0].lit));
    copied = lamps[1];
    equal = copied == lamps[1] && changed != lamps[0];
}
