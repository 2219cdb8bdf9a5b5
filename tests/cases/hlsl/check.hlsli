// For cases that state each value beside its expression. Such a case has the line
// `expect 1.0: 0 1`: no line that failed, and the end reached.
[[vk::binding(0, 1)]] RWStructuredBuffer<uint> verdict;

#define CHECK(actual, expected) if (any((actual) != (expected)) && verdict[0] == 0) verdict[0] = __LINE__
#define NEAR(actual, expected) CHECK(abs((actual) - (expected)) < 1e-3, true)
#define DONE verdict[1] = 1

// The same value, but known only when the shader runs.
#define LATE(value) (verdict[1] == 0 ? (value) : (value) - (value))
