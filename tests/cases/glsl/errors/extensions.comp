#version 450
#extension GL_EXT_ray_querry : require //~ error: `GL_EXT_ray_querry` is not supported
//~ help: did you mean `GL_EXT_ray_query`?
#extension GL_NV_bindless_texture : enable //~ warning: is not supported
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_bfloat16 : require
#extension GL_KHR_shader_subgroup_basic : warn
layout(binding = 0) buffer Data { float16_t h; bfloat16_t b; };
void main() {
    h = float16_t(float(h) * 2);
    h + h; //~ error: needs GL_EXT_shader_explicit_arithmetic_types_float16
    b + b; //~ error: cannot apply `+`
    int64_t wide; //~ error: needs GL_EXT_shader_explicit_arithmetic_types_int64
    gl_SubgroupSize; //~ warning: uses GL_KHR_shader_subgroup_basic
}
