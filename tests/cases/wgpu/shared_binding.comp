#version 450
//@ target: wgpu
layout(binding = 0) buffer Words { uint word; } words;
layout(binding = 0) buffer Floats { float number; } floats; //~ error: two resources at one binding
void main() { words.word = uint(floats.number); }
