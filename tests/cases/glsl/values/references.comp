#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
//@ target: vulkan1.2
//@ buffer 3: &1
//@ buffer 1: &2 1 0  &2 2 0  &2 3 0
//@ buffer 2: 0 0 40 0
//@ expect 0: 40 3 2 16 2 1
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; int value; };
layout(binding = 3) buffer Start { Node first; };
layout(binding = 0) buffer Out { int linked, indexed, stepped, size, distance, cast_back; };

const int SIZE = int(uint64_t(Node(0ul) + 1));

void main() {
    linked = first.next.value;
    indexed = first[2].value;
    Node cursor = first;
    cursor += 1;
    stepped = cursor.value;
    int bytes[SIZE];
    size = bytes.length();
    distance = int(cursor + 1 - first);
    cast_back = Node(uvec2(first)).value;
}
