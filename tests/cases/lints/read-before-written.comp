#version 450
layout(binding = 0) buffer Data { float x[]; } data;
struct Light { vec3 color; float range; };
float rangeOf(Light light) { return light.range; }
float twice(float a) { return a + a; }
void grow(inout float a) { a *= 2.0; }
void main() {
    float plain;
    data.x[0] = plain + plain; //~ warning: `plain` is read before it is written
    vec4 v;
    v.xy = vec2(1);
    data.x[1] = v.y + length(v); //~ warning: `v.zw` is read before
    Light light;
    light.color.rg = vec2(1);
    data.x[2] = light.color.b; //~ warning: `light.color.z` is read before
    float row[3];
    row[0] = 1.0; row[1] = 2.0;
    data.x[3] = row[2]; //~ warning: `row[2]` is read before
    float none[3];
    data.x[4] = none[gl_LocalInvocationIndex]; //~ warning: `none` is read before
    float other;
    if (data.x[0] > 0.0) other = 1.0; else data.x[5] = other; //~ warning: `other` is read before
    float gone;
    if (data.x[1] > 0.0) { gone = 1.0; return; }
    data.x[6] = gone; //~ warning: `gone` is read before
    float sum, most, last;
    for (int i = 0; i < 4; i++) {
        if (data.x[i] > 0.0) sum += data.x[i]; //~ warning: `sum` is read before
        if (data.x[i] > 1.0) most = max(most, data.x[i]); //~ warning: `most` is read before
        data.x[i] -= last; //~ warning: `last` is read before
        last = data.x[i];
    }
    Light dark;
    dark.color = vec3(0);
    data.x[7] = rangeOf(dark); //~ warning: `dark.range` is read before
    float passed, grown;
    data.x[8] = twice(passed); //~ warning: `passed` is read before
    grow(grown); //~ warning: `grown` is read before
    float picked;
    switch (int(data.x[0])) {
    case 0: picked = 1.0; break;
    case 1: data.x[9] = picked; break; //~ warning: `picked` is read before
    }
}
