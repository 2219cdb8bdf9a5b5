//@ target: vulkan1.2
struct Point { float4 place : SV_Position; uint layer : SV_RenderTargetArrayIndex; }; //~ error: cannot be part of an output vertex
void put(out Point points[3]) { points[0].place = 0; }
[outputtopology("triangle")]
[numthreads(1, 1, 1)]
void main(out vertices Point points[3], out indices uint3 corners[1]) {
    Point own[3];
    put(points);
    put(own); //~ error: must be the shader's `vertices`
    points = own; //~ error: in this way is not supported
}
