struct Wave {
    vec2 direction;
    float height;
    float phase;
};

layout(binding = 0) uniform Camera {
    mat4 world_to_clip;
    vec3 eye;
    float seconds;
} camera;
