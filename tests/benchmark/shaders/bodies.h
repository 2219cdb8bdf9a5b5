// Gravity between all pairs, a tile of shared memory at a time.
#include "common.h"

#define BODIES 4096u

shared vec4 tile[WORKGROUP];

vec3 pull(vec4 body, vec4 other) {
    vec3 way = other.xyz - body.xyz;
    float nearness = inversesqrt(dot(way, way) + 0.01);
    return way * (other.w * nearness * nearness * nearness);
}

vec4 result(uint index, uint local) {
    vec4 body = inputs[index];
    vec3 force = vec3(0.0, 0.0, 0.0);
    for (uint first = 0u; first < BODIES; first += WORKGROUP) {
        tile[local] = inputs[first + local];
        barrier();
        for (uint other = 0u; other < WORKGROUP; other++)
            force += pull(body, tile[other]);
        barrier();
    }
    return vec4(abs(force), body.w);
}
