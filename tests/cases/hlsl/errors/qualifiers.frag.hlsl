nointerpolation float g; //~ warning: `nointerpolation` applies only to parameters, results and fields
extern static float h; //~ warning: `extern` and `static` exclude each other
typedef in float Input; //~ error: `in` applies only to parameters
row_major float2 v; //~ warning: apply only to matrices
RWTexture2D<snorm int> image; //~ error: applies only to floats
StructuredBuffer<float> data : register(u0); //~ warning: belongs in a `t` register
[[vk::image_format("r64ui")]] RWTexture2D<uint> narrow; //~ error: does not hold `uint`
cbuffer Placed {
    float4 across : packoffset(c0.y); //~ error: reaches across a multiple of 16 bytes
    float4 lettered : packoffset(t2); //~ error: `t2` is not a register
};
struct S {
    static uint bits : 8; //~ error: applies only to fields that are not `static`
    void operator=(S other) {} //~ error: `=` cannot be overloaded
};
void defaults(int a = 0, int b) {} //~ error: needs a default

float4 main() : SV_Target {
    point float4 p; //~ error: `point` applies only to parameters
    groupshared float local; //~ error: `groupshared` applies only to globals
    [loop] [unroll] while (g) {} //~ warning: `loop` and `unroll` exclude each other
    [unroll] if (g) {} //~ warning: `unroll` means nothing here
    ((float2x2)0)._m00_11; //~ error: not a swizzle
    return 0;
}
