//@ target: wgpu
//@ has: Invariant
precise float4 main(float4 rest : REST, float4 pull : PULL) : SV_Position {
    return rest * pull; //~ warning: wgpu has no `precise` arithmetic
}
