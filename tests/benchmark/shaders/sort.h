// A bitonic sort of hashes in shared memory: integers, branches and many barriers.
#include "common.h"

#define KEYS 1024u

shared uint keys[KEYS];

uint hash(uint key) {
    for (int turn = 0; turn < 3; turn++)
        key = (key ^ (key >> 15u)) * 0x2c1b3c6du;
    return key;
}

void order(uint low, uint high, bool rises) {
    uint first = keys[low], second = keys[high];
    if ((first > second) == rises) {
        keys[low] = second;
        keys[high] = first;
    }
}

vec4 result(uint index, uint local) {
    for (uint at = local; at < KEYS; at += WORKGROUP)
        keys[at] = hash(index * KEYS + at);
    barrier();
    for (uint run = 2u; run <= KEYS; run *= 2u) {
        for (uint gap = run / 2u; gap > 0u; gap /= 2u) {
            for (uint pair = local; pair < KEYS / 2u; pair += WORKGROUP) {
                uint low = (pair & ~(gap - 1u)) * 2u + (pair & (gap - 1u));
                order(low, low + gap, (low & run) == 0u);
            }
            barrier();
        }
    }
    return inputs[index] * float(keys[local] >> 16u);
}
