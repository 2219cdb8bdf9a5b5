struct A { int x; };
struct B { int x; };
Texture2D map;
SamplerState plain;
FeedbackTexture2D<0> feedback; //~ error: `FeedbackTexture2D` is not supported
void take(int2 v) {}
void take(uint2 v) {}
void pick(int a, float b) {}
void pick(float a, int b) {}

float4 main(float4 p : SV_Position) : SV_Target {
    float3 longer = p.xy; //~ error: cannot convert `float2` to `float3`
    float2 shorter = p; //~ warning: `float4` is cut down to `float2`
    float3 few = float3(1, 2); //~ error: needs 3 components
    A a = { 1, 2 }; //~ error: needs 1 component
    B b = a; //~ error: cannot convert `A` to `B`
    a + a; //~ error: `+`
    if (p > 0) {} //~ error: must be a scalar
    p > 0 && p < 1; //~ warning: in HLSL 2021, `&&` is for scalars
    p.x << 1; //~ error: `<<`
    float2x2 m = 0;
    m._m22; //~ error: not a swizzle of this matrix
    m._11_11 = 0; //~ error: twice
    take(a); //~ error: no overload of `take`
    pick(1, 1); //~ error: ambiguous
    map.Sampel(plain, p.xy); //~ error: has no member `Sampel`
    //~ help: `Sample`
    map.SampleCmp(plain, p.xy, 0); //~ error: `SampleCmp` does not take
    unsigned float u; //~ error: applies only to integers
    auto nothing; //~ error: needs an initialiser
    float16_t h; //~ error: needs 16-bit types
    return 0;
}
