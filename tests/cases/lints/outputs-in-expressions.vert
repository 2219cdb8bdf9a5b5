#version 450
layout(location = 0) out vec2 chained;
layout(location = 1) out vec2 plain;
layout(location = 2) out float whole;
layout(location = 3) out vec2 half_; //~ warning: `half_.y`
void main() {
    plain = chained = vec2(1);
    half_.x = modf(1.5, whole);
}
