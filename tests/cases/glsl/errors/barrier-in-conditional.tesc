#version 450
layout(vertices = 3) out;
void main() {
    bool first = gl_InvocationID == 0;
    first ? 1 : (barrier(), 2); //~ error: outside of any branch
    first ? (barrier(), 1) : 2; //~ error: outside of any branch
    (barrier(), first) ? 1 : 2;
    barrier();
}
