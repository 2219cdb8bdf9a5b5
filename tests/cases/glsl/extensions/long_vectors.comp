#version 460
//@ target: vulkan1.3
//@ has: OpCapability LongVectorEXT
//@ has: OpTypeVector %float 6
//@ has: OpTypeVector %uint 1
//@ has: OpTypeVectorIdEXT %float %N
//@ has: OpCompositeConstructReplicateEXT
//@ has: OpMemberDecorate %Data 1 Offset 16
//@ has: OpMemberDecorate %Data 2 Offset 48
//@ has: OpCapability StorageBuffer16BitAccess
//@ has: OpDot %float
//@ has: OpConstant %float 55
#extension GL_EXT_long_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(constant_id = 0) const uint N = 7;
layout(binding = 0) buffer Data {
    vector<uint, 1> one;
    vector<float, 6> six;
    vector<bool, 5> flags;
    vector<float16_t, 300> many;
    vec4 four;
    float sum;
};
const vector<float, 5> counted = {1, 2, 3, 4, 5};
shared vector<float, N> common_part;
vec3 first(vector<float, 3> plain) { return plain; }
void main() {
    vector<float, 6> near = vector<float, 6>(four.wz, mat2(four)) * 2.0 + vector<int, 6>(1);
    near[one[0]]++;
    six = one[0] > 1u ? near : -mix(six, near, lessThan(six, near));
    flags = not(equal(vector<int8_t, 5>(six), vector<int8_t, 5>(vector<uint64_t, 5>(flags))));
    vector<float16_t, 300> copy;
    copy = many;
    copy[299] = float16_t(copy);
    many = copy * copy;
    four = vec4(first(vec3(near)), six == near);
    common_part = subgroupAdd(max(vector<float, N>(sum), 0.5)) - 1.0;
    sum = dot(common_part, common_part) + common_part.length();
    sum += dotEXT(vector<int, 6>(six), vector<int, 6>(near));
    six[5] = dot(counted, counted);
    one = vector<uint, 1>(bitCount(vector<uint16_t, 1>(one << 2)));
}
