#version 460
//@ target: vulkan1.1
// needs: shaderDrawParameters
void main() { gl_Position = vec4(gl_DrawID); }
