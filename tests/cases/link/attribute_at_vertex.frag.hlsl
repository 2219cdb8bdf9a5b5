// Only what is read at a corner becomes an array, also through a function.
//@ has: OpDecorate %input_first PerVertexKHR
//@ has: OpDecorate %input_second PerVertexKHR
//@ has: OpDecorate %input_plain Flat
//@ lacks: OpDecorate %input_plain PerVertexKHR
struct Input {
    nointerpolation float3 first : FIRST;
    nointerpolation float3 second : SECOND;
    nointerpolation float3 plain : PLAIN;
};

float last(nointerpolation float3 value) { return GetAttributeAtVertex(value.y, 2); }

float3 main(Input input) : SV_Target {
    return last(input.first) + last(input.second) + input.first + input.plain;
}
