// What constants rule out adds no counter, built-in or capability.
//@ 1: OpCapability
//@ 1: Binding
//@ buffer 0: 1 0 0
//@ expect 0: 1 3 4
RWStructuredBuffer<uint> words;
static const bool HAS_WAVES = false;
template<bool COUNTS> uint next() {
    if (!COUNTS) return 3;
    return words.IncrementCounter();
}
[numthreads(1, 1, 1)]
void main() {
    if (HAS_WAVES) words[1] = WaveGetLaneCount();
    else if (words[0] == 0) words[1] = 9;
    else if (HAS_WAVES && WaveIsFirstLane()) words[1] = WaveGetLaneIndex();
    else if (!HAS_WAVES || WaveActiveAnyTrue(true)) words[1] = next<false>();
    else words[1] = WaveActiveSum(1);
    words[2] = HAS_WAVES ? WaveActiveMax(words[0]) : 4;
}
