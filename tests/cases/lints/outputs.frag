#version 450
layout(location = 0) in float depth;
layout(location = 0) out vec4 color; //~ warning: the output `color` is not written on every path
void main() {
    if (depth < 0.0) discard;
    if (depth > 0.5) color = vec4(1);
    if (depth > 0.7) gl_FragDepth = 1.0; //~ warning: the output `gl_FragDepth` is not written on every path
}
