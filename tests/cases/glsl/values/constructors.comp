#version 450
//@ buffer 0: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0
//@ expect 1: 1.0 2.0 3.0 4.0  9.0 1.0 2.0 3.0 5.0 6.0
//@ expect 2: 2.0 0.0 0.0 2.0 0.0 0.0  1.0 2.0 0.0 3.0 4.0 0.0 0.0 0.0 1.0
//@ expect 3: 1.0 2.0 4.0 5.0  1.0 2.0 3.0 4.0  1 2 3  1 0  1
layout(binding = 0) buffer In { float x[9]; };
layout(binding = 1) buffer Straddling { mat2 whole; mat3x2 mixed; };
layout(binding = 2) buffer Grown { mat3x2 diagonal; float padded[9]; };
layout(binding = 3) buffer Shrunk { mat2 corner; vec4 flattened; int truncated[3]; bool flags[2]; int calls; };

float counted() { calls++; return x[1]; }

void main() {
    vec4 ramp = vec4(x[0], x[1], x[2], x[3]);
    whole = mat2(ramp);
    mixed = mat3x2(x[8], ramp.xyz, vec4(x[4], x[5], x[6], x[7]));
    diagonal = mat3x2(counted());
    mat3 grown = mat3(whole);
    for (int i = 0; i < 9; i++) padded[i] = grown[i / 3][i % 3];
    mat3 nine = mat3(x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8]);
    corner = mat2(nine);
    flattened = vec4(nine);
    ivec3 whole_numbers = ivec3(nine * 1.1);
    truncated = int[](whole_numbers.x, whole_numbers.y, whole_numbers.z);
    bvec2 set = bvec2(ramp.x, ramp.x - 1.0);
    flags = bool[2](set.x, set.y);
}
