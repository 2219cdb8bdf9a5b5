//@ buffer 0: 0 0
//@ expect 0: 7 8
//@ expect 4: 2
//@ buffer 1: 5 6
//@ buffer 5: 2
//@ expect 5: 1
//@ expect 2: 9
//@ expect 6: 1
//@ expect 1.0: 0 1
#include "../check.hlsli"

[[vk::binding(0), vk::counter_binding(4)]] AppendStructuredBuffer<uint> made;
[[vk::binding(1), vk::counter_binding(5)]] ConsumeStructuredBuffer<uint> waiting;
[[vk::binding(2), vk::counter_binding(6)]] RWStructuredBuffer<uint> counted;
struct Queue { AppendStructuredBuffer<uint> items; void add(uint item) { items.Append(item); } };
uint reserve(RWStructuredBuffer<uint> buffer) { return buffer.IncrementCounter(); }
[numthreads(1, 1, 1)]
void main() {
    made.Append(7);
    Queue queue = { made };
    queue.add(waiting.Consume() + 2);
    counted[reserve(counted)] = 9;
    DONE;
}
