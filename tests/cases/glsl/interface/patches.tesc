#version 450
//@ has: OpExecutionMode %main OutputVertices 4
//@ has: OpTypeArray %v3float %uint_32
//@ has: OpTypeArray %v3float %uint_4
//@ has: OpDecorate %gl_TessLevelOuter Patch
layout(location = 0) in vec3 given[];
layout(location = 0) out vec3 passed[];
layout(location = 1) patch out float weight;
layout(vertices = 4) out;
void main() {
    passed[gl_InvocationID] = given[gl_InvocationID];
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    gl_TessLevelOuter[0] = weight = passed[0].x;
}
