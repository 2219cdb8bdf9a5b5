#version 450
#extension GL_EXT_fragment_shader_barycentric : require
//@ target: wgpu
layout(location = 0) out vec3 color;
void main() {
    color = gl_BaryCoordEXT;
    color += gl_BaryCoordNoPerspEXT; //~ error: both kinds of barycentric coordinates
}
