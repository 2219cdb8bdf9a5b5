#version 450
// Stores to parts, narrow products and values that several branches compute.
//@ buffer 0: 1.0 2.0 3.0 inf  4.0 5.0 6.0 nan  7.0 8.0 9.0 inf  0.0*4  1.0 10.0 100.0 0.0  2
//@ expect 0: @84 741.0 852.0 963.0 5.0 30.0 12.0 6.0 10.0 9.0
//@ has -O: OpTypeMatrix %v4float 3
//@ 1 -O: OpIMul
layout(binding = 0) buffer Data {
    mat4 m;
    vec4 v;
    int n;
    float results[9];
};

void main() {
    vec3 product = mat3(m) * vec3(1.0, v.y, v.z);
    results[0] = product.x;
    results[1] = product.y;
    results[2] = product.z;
    results[3] = dot(product, vec3(0.0)) + 5.0;

    float table[3];
    table[2] = 30.0;
    table[0] = v.x;
    table[1] = v.y;
    int at = n;
    results[4] = table[at];
    table[0] = 2.0;
    table[2] = table[at - 2] + table[1];
    results[5] = table[at];

    if (at > 1) {
        results[6] = float(at * 3);
    }
    results[7] = table[at - 1];
    results[8] = float(at * 3 + 3);
}
