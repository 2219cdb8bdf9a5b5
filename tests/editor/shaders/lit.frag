#version 450
#include "light.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    vec3 sum = vec3(0);
    for (int i = 0; i < LIGHTS; i++) {
        Light light = scene.lights[i];
        sum += FADED(light, abs(light.height - position.y));
    }
#ifdef FOG
    float mist = falloff(position.z);
    sum *= mist;
#endif
    color = vec4(sum, 1);
}
