#version 450
layout(binding = 0) buffer Data { float x[]; } data;
struct Hit { bool found; float t; };
const bool FOG = false;
bool trace(float a, out float t) { if (a < 0.0) return false; t = a; return true; }
Hit miss() { Hit hit; hit.found = false; return hit; }
void gather(inout float sum, bool first) { if (first) sum = 0.0; else sum += 1.0; }
float red(vec4 c) { return c.r; }
void main() {
    bool near = data.x[0] > 0.0;
    float guarded;
    if (near) guarded = 1.0;
    if (near) data.x[0] = guarded;
    float last, sum;
    for (int i = 0; i < 4; i++) {
        if (i > 0) data.x[i] = last;
        last = data.x[i];
        sum = i == 0 ? last : sum + last;
    }
    float before;
    for (int i = 0; i < 4; i++) {
        if (data.x[i] > 0.0) continue;
        data.x[i] = before;
        before = 1.0;
    }
    vec4 c;
    for (int i = 0; i < 4; i++) c[i] = sum;
    float t, whole, found, gathered, fallen, fog;
    if (trace(c.w, t)) data.x[1] = t + modf(t, whole) + whole;
    while (true) { if (data.x[2] > 0.0) { found = 1.0; break; } }
    gather(gathered, true);
    switch (int(found)) { case 0: fallen = 1.0; case 1: data.x[3] = fallen; }
    if (FOG) data.x[4] = fog;
    vec4 part;
    part.r = gathered;
    data.x[5] = miss().found ? red(part) : 0.0;
}
