//@ expect 1.0: 0 1
#include "../check.hlsli"

namespace outer {
    static const int value = 1;
    int get() { return value; }
    namespace inner {
        static const int value = 2;
        struct Thing { int id; };
        int get() { return value * 10 + outer::value; }
        int idOf(Thing thing) { return thing.id; }
    }
}
namespace outer { int reopened() { return inner::get(); } }
static const int value = 3;
enum Plain { First, Fifth = 5, Sixth };
enum class Scoped : uint { First = 1, Second };
int kind(Plain p) { return 1; }
int kind(Scoped s) { return 2; }
int kind(int i) { return 3; }
struct Holder { Scoped scoped; };
Scoped second() { return Scoped::Second; }
typedef float2 Pair[2];
using Id = uint;
typedef struct Node Alias;
struct Node { int id; };
[numthreads(1, 1, 1)]
void main() {
    int value = 4;
    CHECK(int4(value, ::value, outer::get(), outer::reopened()), int4(4, 3, 1, 21));
    outer::inner::Thing thing = { LATE(6) };
    CHECK(idOf(thing), 6);
    using namespace outer;
    CHECK(inner::value, 2);
    CHECK(int2(Sixth, (int)Scoped::Second), int2(6, 2));
    CHECK(int3(kind(First), kind(Scoped::First), kind(0)), int3(1, 2, 3));
    Holder holder = { Scoped::First };
    Plain plains[1] = { Fifth };
    CHECK(int3(kind(holder.scoped), kind(second()), kind(plains[0])), int3(2, 2, 1));
    Pair pair = { 1, 2, 3, 4 };
    CHECK(pair[1].x, (Id)3);
    Alias node = { 5 };
    CHECK(node.id, 5);
    auto deduced = pair[1] * 0.5;
    const auto size = 2;
    int sized[size] = { 1, 2 };
    CHECK(deduced, float2(1.5, 2));
    int sample = 1, point = 2, line = 3, linear_ = 4, triangle = 5;
    CHECK(sample + point + line + linear_ + triangle, 15);
    DONE;
}
