#version 450
#extension GL_EXT_scalar_block_layout : require
//@ expect 0: 1.0 3.0 2.0 4.0 @32 5.0 @64 6.0
//@ expect 1: 1.0 2.0 3.0 4.0 5.0 6.0 7.0
//@ expect 2: 1.0 @16 2.0
layout(row_major) buffer;
layout(binding = 0) buffer Placed { mat2 rows; layout(offset = 32) float placed; layout(align = 64) float aligned; };
layout(binding = 1, scalar) buffer Tight { float head; vec3 tight[2]; };
layout(binding = 2, std140) buffer Wide { float wide[2]; };

void main() {
    rows = mat2(1, 2, 3, 4);
    placed = 5, aligned = 6;
    head = 1, tight = vec3[](vec3(2, 3, 4), vec3(5, 6, 7));
    wide = float[](1, 2);
}
