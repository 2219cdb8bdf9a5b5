//@ variant: --target-env=vulkan1.0
//@ variant: --target-env=vulkan1.1
struct Payload { float3 color; };

void main(inout Payload payload) { //~ error: before SPIR-V 1.4
    payload.color = 0;
}
