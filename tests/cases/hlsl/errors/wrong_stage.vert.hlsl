float4 main(float4 p : POSITION, uint3 id : SV_GroupID) : SV_Position { //~ warning: has no system value `SV_GroupID`
    return p.w > 0 ? ddx(p) : p; //~ error: derivatives cannot be used in a vertex shader
}
