cbuffer Camera { float4x4 view; };
Texture2D map;
RWTexture2D<float4> image;
ByteAddressBuffer bytes;
SamplerState plain;
void fetch(out float x) { x = 1; }
template <typename T> T add(T a, T b) { return a + b; }
template <typename T> T zero() { return 0; }

float4 main(float4 p : SV_Position) : SV_Target {
    vec3 v = vec3(1, 2, 3); //~ error: cannot find type `vec3`
    //~ help: HLSL has `float3`
    mix(p, p, 0.5); //~ error: cannot find function `mix`
    //~ help: HLSL has `lerp`
    later(); //~ error: cannot find function `later`
    //~ help: put a prototype
    Camera.view; //~ error: is a `cbuffer`, not a value
    view * p; //~ error: cannot apply `*`
    //~ help: call `mul`
    p.x & 1; //~ error: cannot apply `&`
    //~ help: `asuint`
    float4(p.xyz); //~ error: needs 4 components
    map[uint2(0, 0)].x = 1; //~ error: cannot write to `Texture2D<float4>`
    //~ help: `RWTexture2D<float4>`
    image.Sample(plain, p.xy); //~ error: has no member `Sample`
    //~ help: only a read-only `Texture`
    bytes[0]; //~ error: cannot index `ByteAddressBuffer`
    bytes.Store(0, 1); //~ error: has no member `Store`
    //~ help: `RWByteAddressBuffer`
    uint status;
    bytes.Load(0, status); //~ error: the status of a load from a buffer is not supported
    fetch(1.0); //~ error: the argument for `x` must be a variable
    add(p.x, 1u); //~ error: no overload of `add`
    //~ note: `T` cannot be both `float` and `uint`
    zero(); //~ error: no overload of `zero`
    //~ note: no argument tells what `T` is
    return p;
}
void later() {}
