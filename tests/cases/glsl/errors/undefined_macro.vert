#version 310 es
#if MISSING //~ error: `MISSING` is not a macro
#endif
void main() {}
