#version 450
layout(local_size_x = 64) in;

layout(binding = 0) uniform Params { vec3 offset; float factor; } params;
layout(binding = 1) buffer Points { vec4 points[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < points.length()) {
        points[i].xyz = points[i].xyz * params.factor + params.offset;
    }
}
