#version 450
#include <light.glsl>

layout(set = 1, binding = 2) uniform Sky { Light sun; } sky;
#ifdef FOG
layout(set = 1, binding = 3) uniform Fog { float density; } fog;
#endif
layout(location = 0) out vec4 color;

void main() {
    color = vec4(sky.sun.radius);
#ifdef FOG
    color *= fog.density * STEPS;
#endif
}
