// Lavapipe lacks the extension, so the values are those that fold.
//@ target: vulkan1.3
//@ has: OpCapability LongVectorEXT
//@ has: OpTypeVector %float 8
//@ has: OpAny
typedef vector<float, 8> Wide;

static const Wide STEPS = { 1, 2, 3, 4, 5, 6, 7, 8 };
static const float FLAT[8] = (float[8])(STEPS * 2 + 1);
template<class T, int N> uint length_of(vector<T, N> v) { return N; }
static_assert(FLAT[7] == 17);
static_assert(((float4)STEPS).w == 4);
static_assert(((vector<int, 5>)STEPS)[4] == 5);
static_assert(((float2x4)STEPS)[1][0] == 5);
static_assert(Wide(float4(1, 2, 3, 4), 9, ((float3)STEPS))[5] == 1);
static_assert(sizeof(Wide) == 32);

RWStructuredBuffer<Wide> rows;
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main(uint at : SV_GroupIndex) {
    Wide row = rows[0] + bytes.Load<Wide>(0);
    row[at] += dot(row, STEPS) + length_of(row);
    if (any(row > STEPS)) rows[1] = select(row < 0, tanh(row), max(row, 1));
    bytes.Store(32, (vector<uint, 8>)row << 1);
}
