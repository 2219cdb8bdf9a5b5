#version 460
//@ target: vulkan1.2
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT vec4 first;
layout(location = 0) rayPayloadEXT vec4 second; //~ error: location 0 is taken
hitAttributeEXT vec2 weights;
void main() {
    weights = vec2(0); //~ error: can only read `weights`
}
