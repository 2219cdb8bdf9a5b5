//@ target: vulkan1.2
struct Payload { float3 color; };

void main(inout Payload payload, inout BuiltInTriangleIntersectionAttributes hit) { //~ error: can only be read
    hit.barycentrics = 0;
}
