//@ flags: -fspv-reflect -fspv-use-unknown-image-format
//@ 1: UserSemantic "TEXCOORD3"
//@ has: UserTypeGOOGLE "rwtexture2d:<float2>"
//@ has: UserTypeGOOGLE "cbuffer"
//@ has: UserTypeGOOGLE "appendstructuredbuffer:<uint>"
//@ has: OpDecorateId %list CounterBuffer
//@ has: OpTypeImage %float 2D 0 0 0 2 Unknown
RWTexture2D<float2> picture;
AppendStructuredBuffer<uint> list;
cbuffer Settings { uint id; };
void main(float2 uv : TEXCOORD3) { picture[uv] = uv; list.Append(id); }
