// What only the stage before can have takes no location, and is no built-in.
//@ lacks: PointSize
//@ lacks: CullPrimitive
//@ has: OpDecorate %v_instance Location 0
//@ has: OpDecorate %v_shade Location 1
struct Varyings {
    float4 at : SV_Position;
    [[vk::builtin("PointSize")]] float size : PSIZE;
    bool isCulled : SV_CullPrimitive;
    uint instance : SV_InstanceID;
    float shade : TEXCOORD0;
};
float4 main(Varyings v) : SV_Target { return v.shade * v.instance; }
