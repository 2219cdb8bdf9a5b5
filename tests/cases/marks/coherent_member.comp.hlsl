// A struct that is built whole qualifies its members too.
//@ 2 -O: OpLoopMerge
//@ 2: Coherent
struct Flags { globallycoherent RWStructuredBuffer<uint> words; globallycoherent RWBuffer<uint> texels; };
RWStructuredBuffer<uint> words;
RWBuffer<uint> texels;
Flags both() { Flags flags = { words, texels }; return flags; }
[numthreads(1, 1, 1)]
void main() {
    while (both().words[0] == 0) {}
    while (both().texels[0] == 0) {}
}
