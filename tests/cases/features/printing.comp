#version 460
//@ target: vulkan1.1
// needs: VK_KHR_shader_non_semantic_info
// unnoticed: VK_KHR_shader_non_semantic_info
#extension GL_EXT_debug_printf : require
void main() { debugPrintfEXT("here"); }
