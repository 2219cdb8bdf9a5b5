struct Tint { float4 color; };
[[vk::push_constant]] Tint first;
[[vk::push_constant]] Tint second; //~ error: only one
float4 main() : SV_Target { return first.color + second.color; }
