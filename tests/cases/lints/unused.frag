#version 450
//@ flags: -Wpedantic
layout(binding = 0) uniform sampler2D spare; //~ warning: the resource `spare` is never used
layout(binding = 1) uniform Idle { vec4 nothing; }; //~ warning: the resource `Idle` is never used
layout(binding = 2) uniform Named { vec4 nothing; } named; //~ warning: the resource `named` is never used
layout(binding = 3) uniform Busy { float gain; float padding; };
layout(location = 0) in vec2 at; //~ warning: the variable `at` is never used
layout(location = 0) out vec4 color;
const int SIZE = 2;
float later();
float helper(); //~ warning: the function `helper` is never called
void main() {
    const float folded = 2.0, dropped = 3.0; //~ warning: the variable `dropped` is never used
    color = vec4(folded * SIZE * gain * later());
}
float later() { return 1.0; }
float helper() { return 1.0; }
