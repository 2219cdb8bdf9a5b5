#version 450
// Each product but the one for `glow` and that of the second `same` feeds something precise.
//@ 5: NoContraction
struct Edge { precise float along; float glow; };
layout(location = 0) in vec4 terms;
layout(location = 0) out float loose;
float kept;
Edge edge(float along) { Edge made; made.along = along; made.glow = 0; return made; }
void keep() { kept = terms.x * terms.w; }
void take(float value, precise out float result) { result = value; }
float same(float value) { return value; }
void main() {
    Edge built = Edge(terms.x * terms.y, terms.x * terms.z);
    Edge returned = edge(terms.y * terms.z);
    keep();
    precise float global = kept;
    float taken;
    take(terms.y * terms.w, taken);
    precise float passed = same(terms.z * terms.w);
    loose = same(terms.w * terms.w);
    gl_Position = vec4(vec2(built.along, built.glow), vec2(returned.along, max(global, max(taken, passed))));
}
