#version 460
//@ target: vulkan1.2
// needs: shaderOutputLayer
#extension GL_ARB_shader_viewport_layer_array : require
void main() { gl_Layer = 1; gl_Position = vec4(0); }
