// Bounces rays among spheres: structs, calls with `inout`, and early returns.
#include "common.h"

#define SPHERES 24u
#define BOUNCES 4u
#define SAMPLES 2u

struct Ray { vec3 origin; vec3 direction; };
struct Hit { float along; vec3 normal; vec3 color; };

float random(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return float(((word >> 22u) ^ word) & 0xffffu) / 65536.0;
}

vec3 anywhere(inout uint state) {
    float z = random(state) * 2.0 - 1.0;
    float angle = random(state) * 6.2831853;
    return vec3(vec2(cos(angle), sin(angle)) * sqrt(1.0 - z * z), z);
}

bool meet(Ray ray, vec4 sphere, inout Hit hit) {
    vec3 offset = ray.origin - (sphere.xyz * 8.0 - 4.0);
    float middle = dot(offset, ray.direction);
    float square = middle * middle - dot(offset, offset) + sphere.w;
    if (square < 0.0)
        return false;
    float along = -middle - sqrt(square);
    if (along < 0.001 || along > hit.along)
        return false;
    hit.along = along;
    hit.normal = normalize(offset + ray.direction * along);
    hit.color = mix(sphere.zyx, vec3(1.0, 1.0, 1.0), 0.5);
    return true;
}

vec3 trace(Ray ray, inout uint state) {
    vec3 color = vec3(1.0, 1.0, 1.0);
    for (uint bounce = 0u; bounce < BOUNCES; bounce++) {
        Hit hit = {1000.0, ray.direction, color};
        bool is_hit = false;
        for (uint sphere = 0u; sphere < SPHERES; sphere++)
            if (meet(ray, inputs[sphere], hit))
                is_hit = true;
        if (!is_hit)
            return color * (ray.direction.y * 0.25 + 0.75);
        color *= hit.color;
        ray.origin += ray.direction * hit.along;
        ray.direction = normalize(hit.normal * 1.01 + anywhere(state));
    }
    return color * 0.5;
}

vec4 result(uint index, uint local) {
    uint state = index;
    vec3 sum = vec3(0.0, 0.0, 0.0);
    for (uint count = 0u; count < SAMPLES; count++) {
        Ray ray = {fract(inputs[index].xyz * 3.0), anywhere(state)};
        sum += trace(ray, state);
    }
    return vec4(sum, 1.0);
}
