// A heap that the entry point does not reach takes no binding.
//@ target: vulkan1.2
//@ lacks: RuntimeDescriptorArray
//@ lacks --emit=reflection: "name": "ResourceDescriptorHeap"
RWStructuredBuffer<uint> words;
uint never() { StructuredBuffer<uint> other = ResourceDescriptorHeap[2]; return other[0]; }
[numthreads(1, 1, 1)]
void main() { words[0] = 1; }
