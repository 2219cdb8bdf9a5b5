// No compiler may fold these, but the driver does, which leaves it little code to generate.
[[vk::constant_id(0)]] const uint FIVE = 5;
[[vk::constant_id(1)]] const int TWO = 2;
[[vk::constant_id(2)]] const float HALVES = 3.5;
static uint five = FIVE;
static int two = TWO;
static float halves = HALVES;

[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] RWByteAddressBuffer bytes0;
[[vk::binding(2)]] RWByteAddressBuffer bytes1;
[[vk::binding(3)]] StructuredBuffer<uint> words0;
[[vk::binding(4)]] StructuredBuffer<uint> words1;

// Statements `note` what they see. Expressions only add to `tally`, so their order is moot.
static uint trace, tally;
void note(uint seen) { trace = trace * 31 + seen; }
void report(uint place) { results[place] = trace + tally * 65599; trace = 0; tally = 0; }

// Each tells a value and its type.
uint id(bool x) { return x ? 17 : 1; }
uint id(int x) { return (uint)x * 17 + 2; }
uint id(uint x) { return x * 17 + 3; }
uint id(float x) { return (uint)(x * 16) * 17 + 4; }
uint id(half x) { return (uint)(x * 16) * 17 + 5; }
uint id(double x) { return (uint)(x * 16) * 17 + 6; }
uint id(int64_t x) { return (uint)x * 17 + (uint)(x >> 32) + 7; }
uint id(uint64_t x) { return (uint)x * 17 + (uint)(x >> 32) + 8; }
uint id(min16int x) { return (uint)x * 17 + 9; }
uint id(min16uint x) { return (uint)x * 17 + 10; }
template<typename T> uint id2(T v) { return id(v.x) * 33 + (uint)v.y; }
template<typename T> uint id3(T v) { return id(v.x) * 33 + (uint)v.y + (uint)v.z * 1009; }
template<typename T> uint id4(T v) { return id3(v) * 33 + (uint)v.w; }
template<typename T> uint id2x2(T m) { return id2(m[0]) * 65 + id2(m[1]); }
template<typename T> uint id2x3(T m) { return id3(m[0]) * 65 + id3(m[1]); }
template<typename T> uint id3x2(T m) { return id2x2(m) * 65 + id2(m[2]); }
