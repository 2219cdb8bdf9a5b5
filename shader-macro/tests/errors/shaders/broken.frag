#version 450
layout(location = 0) out vec4 color;
void main() {
    colour = vec4(1);
    color = missing;
}
