#version 460
//@ target: vulkan1.3
//@ validate: --allow-offset-texture-operand
// needs: maintenance8 shaderImageGatherExtended VK_KHR_maintenance8
// unnoticed: VK_KHR_maintenance8
#extension GL_EXT_texture_offset_non_const : require
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { ivec2 shift; };
layout(binding = 0) uniform sampler2D map;
void main() { color = textureOffset(map, vec2(0), shift); }
