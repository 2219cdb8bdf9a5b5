#version 450
//@ flags: -Wbeyond_guaranteed_limit
//@ target: vulkan1.4
layout(push_constant) uniform Pushed { mat4 a, b, c, d; };
layout(location = 13) in mat4 frame; //~ warning: needs 17 input locations
layout(location = 4) out vec4 color; //~ warning: needs 5 color outputs
void main() { color = frame[0] * d; }
