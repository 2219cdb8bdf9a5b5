#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Fine { vec4 color; };
layout(buffer_reference, buffer_reference_align = 2) buffer Word { uint count; }; //~ error: smaller than a scalar
//~ help: `buffer_reference_align = 4`
struct Link { Fine next[2]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Chain { Link links[]; }; //~ error: smaller than a scalar
void main() {}
