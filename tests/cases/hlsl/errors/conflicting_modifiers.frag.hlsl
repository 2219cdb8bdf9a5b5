snorm unorm float level; //~ error: `snorm` and `unorm` exclude each other

void main() {}
