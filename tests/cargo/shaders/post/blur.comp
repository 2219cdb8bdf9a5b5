#version 450
#include "../common/light.glsl"

layout(local_size_x = RADIUS, local_size_y = 2) in;
layout(constant_id = 7) const int passCount = 3;
layout(push_constant) uniform Params { float weights[2]; mat3 tint; } params;
layout(binding = 0) buffer Lights { uint count; Light lights[]; };
layout(binding = 1) buffer Points { vec3 points[]; };

void main() {
    Light light = lights[count];
    points[1] = params.tint * light.position * params.weights[1] * float(light.is_on) + passCount;
}
