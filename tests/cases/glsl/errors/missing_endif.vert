#version 450
#if 1 //~ error: missing `#endif`
void main() {}
