//@ has: OpDecorate %centre Location 0
//@ has: OpDecorate %centre Patch
[domain("tri")]
float4 main(float4 centre : SV_Position) : SV_Position { return centre; }
