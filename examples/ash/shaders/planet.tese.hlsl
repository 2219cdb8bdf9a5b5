#include "planet.hlsli"

// From about -1 to 1: waves that bend each other, each finer and fainter than the last.
float height_at(float3 p) {
    float height = -0.05, strength = 0.42;
    p *= 3.3;
    [unroll] for (int octave = 0; octave < 4; octave++) {
        height += strength * dot(sin(p + 1.3 * octave), cos(p.yzx * 1.17));
        p = 1.9 * p.zxy + 0.6 * sin(p);
        strength *= 0.45;
    }
    return height;
}

[domain("tri")]
Ground main(Levels levels, float3 weights : SV_DomainLocation, const OutputPatch<Corner, 3> face) {
    float3 up = normalize(
        weights.x * face[0].direction + weights.y * face[1].direction + weights.z * face[2].direction);
    Ground ground;
    ground.height = height_at(up);
    ground.position = up * (1 + terrain.relief * max(ground.height, 0));
    return ground;
}
