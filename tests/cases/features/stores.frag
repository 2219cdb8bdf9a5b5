#version 460
// needs: fragmentStoresAndAtomics
layout(location = 0) out vec4 color;
// It is only read, but Vulkan goes by the declaration.
layout(binding = 0) buffer Data { vec4 tint; };
void main() { color = tint; }
