#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_debug_printf : require
precision highp vec2; //~ error: only `float`, `int` and opaque types
void nothing; //~ error: nothing can be declared as `void`
struct Outer { struct Inner { int a; } inner; }; //~ error: cannot be defined inside
struct Material { sampler2D sheet; };
layout(binding = 0) uniform Material material; //~ error: no structs that hold textures
layout(binding = 1) uniform sampler plain;
layout(binding = 2) uniform texture2D wood;
layout(binding = 3, rgba8ui) uniform uimage2D colors;
layout(constant_id = 0) const int COUNT = 1;
const; //~ error: qualifiers alone need one of
layout(location = 0) out Block { vec4 color; }; //~ error: cannot have an `out` block
in vec3 gl_FragCoord; //~ error: does not agree with the built-in
spirv_instruction(set = "GLSL.std.450") void unnumbered(); //~ error: needs SPIR-V's number
spirv_instruction(id = [1]) void listed(); //~ error: a list can only initialise
void many(int first, ...); //~ error: can take `...`
vec4 look(sampler2D sheet) { return texture(sheet, vec2(0)); }
void main(int argument) { //~ error: must take and return nothing
    [[unroll]] if (true) {} //~ warning: `unroll` has no meaning here
    int numbers[COUNT] = int[COUNT](1); //~ error: whose size is specialized
    look(sampler2D(wood, plain)); //~ error: only be combined with a sampler where
    "text"; //~ error: a string can only be the argument
    argument.size(); //~ error: has no method `size`
    textureGather(sampler2D(wood, plain), vec2(0), argument); //~ error: must be constant
    textureGather(sampler2D(wood, plain), vec2(0), 4); //~ error: must be from 0 to 3
    debugPrintfEXT("%f", mat2(1)); //~ error: only scalars and vectors can be printed
    imageAtomicAdd(colors, ivec2(0), 1); //~ error: one 32- or 64-bit channel
}
