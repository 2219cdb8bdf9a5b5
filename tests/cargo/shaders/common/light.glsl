#ifndef LIGHT
#define LIGHT

// A point light.
struct Light {
    vec3 position;
    float radius; // In metres.
    bool is_on;
};

#endif
