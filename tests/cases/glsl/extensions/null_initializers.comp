#version 450
//@ 2: OpConstantNull
#extension GL_EXT_null_initializer : require
layout(binding = 0) buffer Out { uint words[]; };
shared uint tally = {};
shared uvec2 pairs[2] = {};
void main() { words[0] = atomicAdd(tally, 3u) + pairs[1].y; }
