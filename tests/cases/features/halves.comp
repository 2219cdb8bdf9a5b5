#version 460
// needs: storageBuffer16BitAccess uniformAndStorageBuffer16BitAccess VK_KHR_16bit_storage
// needs: VK_KHR_storage_buffer_storage_class
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float wide; float16_t narrow; };
void main() { wide = float(narrow); }
