#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
//@ target: vulkan1.2
//@ buffer 0: u8 200 i8 -3 f16 1.5
//@ expect 1: 144 400 -3 3.0 u64 4294967496
layout(binding = 0) buffer In { uint8_t byte_; int8_t negative; float16_t h; };
layout(binding = 1) buffer Out { uint wrapped; int promoted, extended; float doubled; uint64_t large; };

void main() {
    wrapped = byte_ + byte_;
    promoted = byte_ * 2;
    extended = negative;
    doubled = h * 2.0hf;
    large = (1ul << 32) + byte_;
}
