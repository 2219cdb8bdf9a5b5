#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_optional_input_attachment_index : require
layout(buffer_reference) buffer Node { int value; };
layout(location = 0) flat in Node node; //~ error: an input or output cannot have the type `Node`
layout(binding = 0) uniform subpassInput one;
layout(binding = 1) uniform subpassInput many[2]; //~ error: input_attachment_index
layout(binding = 2, r32f) coherent uniform image2D seen;
void plain(image2D image) {}
void kept(coherent image2D image) {}
void main() {
    plain(seen); //~ error: `coherent`
    kept(seen);
}
