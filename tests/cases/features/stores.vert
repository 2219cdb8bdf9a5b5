#version 460
// needs: vertexPipelineStoresAndAtomics VK_KHR_shader_draw_parameters
layout(binding = 0) buffer Data { int base; };
void main() { base = gl_BaseVertex; gl_Position = vec4(0); }
