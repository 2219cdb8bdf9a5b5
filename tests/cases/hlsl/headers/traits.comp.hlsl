//@ expect 0: 1 2 1 0 1 0 1 0 20 30 10
#include <enable_if>
#include <type_traits>
#include "vector_utils"
RWStructuredBuffer<uint> result;
struct Other {};
template <typename T> typename hlsl::enable_if<hlsl::is_vector<T>::value, uint>::type kind(T) { return 1; }
template <typename T> typename hlsl::enable_if<!hlsl::is_vector<T>::value, uint>::type kind(T) { return 2; }
[numthreads(1, 1, 1)] void main() {
    result[0] = kind(float2(1, 2));
    result[1] = kind(1.0f);
    result[2] = hlsl::is_signed<int>::value;
    result[3] = hlsl::is_signed<uint>::value;
    result[4] = hlsl::is_arithmetic_vector<half3>::value;
    result[5] = hlsl::is_arithmetic<Other>::value;
    result[6] = hlsl::is_arithmetic<uint64_t>::value;
    result[7] = hlsl::is_arithmetic<bool>::value;
    uint2 middle = hlsl::slice<1, 2>(uint4(10, 20, 30, 40));
    result[8] = middle.x;
    result[9] = middle.y;
    result[10] = hlsl::slice<2>(uint3(10, 20, 30)).x;
}
