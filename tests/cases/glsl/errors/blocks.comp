#version 450
uint early() { return gl_WorkGroupSize.x; } //~ error: before the size is stated
layout(local_size_x = 8) in;
layout(local_size_x = 4) in; //~ error: contradicts an earlier layout
layout(binding = 0) uniform A { layout(offset = 2) float a; }; //~ error: not a multiple of 4
layout(binding = 1) uniform B { vec4 b; layout(offset = 8) float c; }; //~ error: `c` overlaps
layout(binding = 2) uniform B { float d; }; //~ error: `B` is defined twice
layout(binding = 3, std430) uniform C { float e; }; //~ error: GL_EXT_scalar_block_layout
layout(binding = 4) uniform D { sampler2D f; }; //~ error: member of a block cannot have
layout(binding = 5) uniform E { buffer float g; }; //~ error: another storage
layout(push_constant, set = 1) uniform F { float h; }; //~ error: `set` cannot be added
layout(push_constant) uniform G { float i; }; //~ error: only one `push_constant`
layout(binding = 6) writeonly buffer H { float j; float open[]; };
layout(binding = 7) readonly buffer I { float k; };
layout(binding = 8) uniform sampler2D textures[];
layout(binding = 9) writeonly uniform J { float m; }; //~ error: `writeonly` cannot be used on a block that shaders can only read
layout(binding = 10) uniform K { float vec2; } named; //~ error: `vec2`
layout(binding = 11) uniform L { float gl_Mine; } other; //~ error: are reserved
struct M { float mat4, gl_Mine; }; //~ error: `mat4`
shared float l = 1; //~ error: cannot have an initial value
float implicit[];
void main() {
    k = 1; //~ error: cannot write to `k`
    float read = j; //~ error: cannot read `j`
    implicit[open.length()] = 1; //~ error: only constant indices
    textureLod(textures[open.length()], vec2(0), 0); //~ error: GL_EXT_nonuniform_qualifier
    A.a; //~ error: the name of a block
}
