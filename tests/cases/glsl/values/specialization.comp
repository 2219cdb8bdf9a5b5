#version 450
#extension GL_EXT_null_initializer : require
//@ variant: --target-env=vulkan1.0
//@ variant: --target-env=vulkan1.3
//@ spec 0: 5
//@ spec 1: 2
//@ spec 2: 1.5
//@ expect 0: 5 11 4 2 3.0 0 2
layout(constant_id = 0) const int CASCADES = 0;
layout(local_size_x_id = 1) in;
layout(constant_id = 2) const float SCALE = 1.0;
const int ODD = CASCADES * 2 + 1;
const float DOUBLED = SCALE * 2.0;
shared uint splits[CASCADES < 3 ? 3 : CASCADES];
shared uint lanes[gl_WorkGroupSize.x * 2];
layout(binding = 0) buffer Out { int count, odd, doubled_lanes; uint width; float scale; int zero; uint ran; };

void main() {
    int local[ODD] = {};
    atomicAdd(ran, 1);
    count = splits.length();
    odd = local.length();
    doubled_lanes = lanes.length();
    width = gl_WorkGroupSize.x;
    scale = DOUBLED;
    zero = local[ODD - 1];
}
