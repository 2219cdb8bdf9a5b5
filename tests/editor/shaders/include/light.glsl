// How far a light reaches.
#define REACH 10.0
#define FADED(light, d) (light.color * falloff(d))

const int LIGHTS = 2 * STEPS;

struct Light {
    vec3 color;
    // In metres.
    float height;
};

layout(set = 1, binding = 3) uniform Scene { mat4 view; Light lights[LIGHTS]; } scene;

/// From 1 at the light to 0 at its reach.
float falloff(float distance) { return max(1.0 - distance / REACH, 0.0); }
