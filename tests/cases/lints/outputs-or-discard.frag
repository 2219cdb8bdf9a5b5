#version 450
layout(location = 0) in float depth;
layout(location = 0) out vec4 color;
void main() {
    if (depth > 0.5) color = vec4(1); else discard;
}
