//@ target: vulkan1.2
struct Payload { float3 color; };
void main(Payload payload) { //~ error: must be `inout`
    payload.color = 1;
}
