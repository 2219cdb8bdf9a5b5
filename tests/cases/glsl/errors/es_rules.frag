#version 310 es
#define TWICE(a) a##a
#define MORE(a) TWICE(a)
#define MANY(a) MORE(MORE(MORE(MORE(a))))
const int MANY(MANY(longer)) = 1; //~ error: at most 1024 characters
layout(early_fragment_tests) in;
layout(binding = 0, rgba8) uniform highp image2D both; //~ error: must be `readonly` or `writeonly`
void main() {
    gl_FragDepth = 0.5; //~ error: cannot be written with `early_fragment_tests`
}
