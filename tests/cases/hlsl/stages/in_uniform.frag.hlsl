//@ has: OpMemberName ... "tint"
float4 main(in uniform float4 tint) : SV_Target { return tint; }
