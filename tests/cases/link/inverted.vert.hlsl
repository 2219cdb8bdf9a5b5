//@ flags: -finvert-y
//@ 1: OpFNegate
float4 main(float4 position : POSITION) : SV_Position {
    if (position.w == 0) return 1;
    return position;
}
