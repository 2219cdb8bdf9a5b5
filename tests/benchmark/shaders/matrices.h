// A product of matrices, with a block of sums in a local array.
#include "common.h"

#define DEPTH 64u
#define ROWS 4u

vec4 result(uint index, uint local) {
    vec4 sums[ROWS];
    for (uint row = 0u; row < ROWS; row++)
        sums[row] = vec4(0.0, 0.0, 0.0, 0.0);
    uint top = index / WORKGROUP % 64u * ROWS;
    for (uint k = 0u; k < DEPTH; k++) {
        vec4 right = inputs[k * WORKGROUP + local];
        for (uint row = 0u; row < ROWS; row++) {
            vec4 left = inputs[(top + row) * DEPTH + k];
            for (uint column = 0u; column < 4u; column++)
                sums[row][column] += left[column] * right[3u - column];
        }
    }
    return sums[0] + sums[1].yzwx + sums[2].zwxy + sums[3].wxyz;
}
