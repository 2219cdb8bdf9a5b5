#version 450
//@ target: opengl
layout(set = 1, binding = 0) uniform A { float a; }; //~ error: `set` is part of Vulkan
layout(push_constant) uniform B { float b; }; //~ error: `push_constant` is part of Vulkan
layout(packed, binding = 1) uniform C { float c; }; //~ error: no `packed` layout
layout(binding = 0) uniform texture2D d; //~ error: `texture2D` is part of Vulkan
uniform atomic_uint e; //~ error: needs `binding`
layout(binding = 0) uniform atomic_uint f[2];
layout(binding = 0, offset = 4) uniform atomic_uint g; //~ error: overlaps another
layout(binding = 0, offset = 10) uniform atomic_uint h; //~ error: not a multiple of 4
layout(location = 0, offset = 4) uniform float i; //~ error: `offset` cannot be used
layout(location = 1) uniform float j;
struct K { atomic_uint k; }; //~ error: cannot have the type `atomic_uint`
void main() {
    atomic_uint local; //~ error: only a uniform or a parameter
    j = 1; //~ error: which is a uniform
    f[0] + 1u; //~ error: cannot apply `+`
    gl_VertexIndex; //~ error: is part of Vulkan
}
