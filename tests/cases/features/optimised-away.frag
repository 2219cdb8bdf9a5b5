#version 460
// needs: imageCubeArray shaderFloat64
layout(location = 0) out vec4 color;
// The module holds these at -O0, so they count at every level.
layout(binding = 0) uniform samplerCubeArray probes;
void main() {
    bool exact = false;
    color = gl_FragCoord;
    if (exact) color.x = float(double(color.y) / 3.0lf);
}
