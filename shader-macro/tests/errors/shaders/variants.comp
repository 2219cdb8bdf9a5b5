#version 450
#if COUNT == 0
#error COUNT must be positive
#else
layout(binding = 0) buffer Data { float values[COUNT]; };
#endif
void main() {}
