#version 450
//@ 2: = OpExtInst %v4float ... InterpolateAtCentroid %coords
#extension GL_ARB_shader_ballot : require
layout(location = 0) in vec4 coords;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 color;
void main() {
    color.x = interpolateAtCentroid(coords.wzy.z);
    color.y = interpolateAtCentroid(coords.wz[which]);
    color.zw = unpackUint2x32(ballotARB(true));
}
