#version 450
void main() {
    switch (gl_LocalInvocationIndex) {
    case 0u: //~ warning: no statement follows the last label
    }
}
