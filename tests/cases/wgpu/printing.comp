#version 450
#extension GL_EXT_debug_printf : require
//@ target: wgpu
//@ lacks: DebugPrintf
void main() { debugPrintfEXT("%d", 1); } //~ warning: prints nothing
