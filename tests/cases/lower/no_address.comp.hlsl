struct Bits { uint low : 4; uint high : 4; };
RWStructuredBuffer<Bits> words;
[[vk::ext_instruction(61)]] uint load([[vk::ext_reference]] uint from);
[numthreads(1, 1, 1)]
void main() { words[1].low = load(words[0].high); } //~ error: needs a variable, a member or an element
