#pragma once

// From 0 to 1, and the same on every device.
float random_at(uint2 cell) {
    uint bits = (cell.x * 0x9e3779b1) ^ (cell.y * 0x85ebca77);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6d;
    return (bits >> 8) / 16777216.0;
}

// Smooth noise from 0 to 1, in a grid of `cells` squared that repeats as `uv` does.
float tiling_noise(float2 uv, uint cells) {
    uint2 low = uint2(uv * cells) % cells, high = (low + 1) % cells;
    float2 weight = smoothstep(0, 1, frac(uv * cells));
    return lerp(lerp(random_at(low), random_at(uint2(high.x, low.y)), weight.x),
                lerp(random_at(uint2(low.x, high.y)), random_at(high), weight.x), weight.y);
}

// Layers of it, each finer and fainter than the last.
template <uint Octaves>
float turbulence(float2 uv) {
    float sum = 0;
    for (uint octave = 0; octave < Octaves; octave++) {
        sum += tiling_noise(uv, 4u << octave) / (2u << octave);
    }
    return sum;
}
