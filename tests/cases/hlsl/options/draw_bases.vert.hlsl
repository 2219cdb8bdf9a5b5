//@ flags: -fvk-support-nonzero-base-vertex -fvk-support-nonzero-base-instance
//@ 1: BuiltIn BaseVertex
//@ 1: BuiltIn BaseInstance
//@ 2: OpISub
float4 main(uint corner : SV_VertexID, uint copy : SV_InstanceID, int first : SV_StartVertexLocation) : SV_Position {
    return float4(corner, copy, first, 1);
}
