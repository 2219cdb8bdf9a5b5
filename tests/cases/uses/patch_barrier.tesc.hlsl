// Under the Vulkan memory model, the barrier before the patch constants names the outputs.
//@ target: vulkan1.2
//@ has: OpMemoryModel Logical Vulkan
//@ has: OpControlBarrier %uint_2 %uint_2 %uint_4104
struct Point { float4 position : POSITION; };
struct Factors { float outer[3] : SV_TessFactor; float inner : SV_InsideTessFactor; };
Factors factors(OutputPatch<Point, 3> points) { return (Factors)points[1].position.x; }
[[vk::ext_capability(5345)]]
[domain("tri"), partitioning("integer"), outputtopology("triangle_cw")]
[outputcontrolpoints(3), patchconstantfunc("factors")]
Point main(InputPatch<Point, 3> points, uint at : SV_OutputControlPointID) { return points[at]; }
