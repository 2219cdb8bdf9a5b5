//@ target: vulkan1.2
struct Record { uint value; };
[[vk::shader_record_ext]] ConstantBuffer<Record> first;
[[vk::shader_record_ext]] ConstantBuffer<Record> second; //~ error: a stage may use only one shader record
RWStructuredBuffer<uint> sum;
[shader("raygeneration")]
void main() { sum[0] = first.value + second.value; }
