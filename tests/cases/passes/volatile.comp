#version 450
// Each access to volatile or coherent memory stays, and so does a loop that waits on it.
//@ 4 -O: OpLoad
//@ 3 -O: OpStore
//@ 1 -O: OpLoopMerge
layout(binding = 0) volatile buffer Flag { uint flag; };
layout(binding = 1) coherent buffer Seen { uint seen; };
void main() {
    flag = 1u;
    flag = 2u;
    uint first = flag, second = flag, unused = flag;
    seen = first - second;
    while (seen == 0u) {}
}
