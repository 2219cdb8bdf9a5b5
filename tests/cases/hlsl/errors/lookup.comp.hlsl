template<class T> uint early(T t) { return later(t); } //~ error: cannot find function `later`
uint later(int x) { return 1; }

struct Method { uint get() { return below; } }; //~ error: cannot find variable `below`
static const uint below = 1;

template<class T> struct Base { uint field; };
template<class T> struct Derived : Base<T> {
    uint get() { return field; } //~ error: cannot find `field`, since its base depends
    //~ help: write `this.field`
};

namespace a { static const uint twice = 1; static const uint inner = 1; }
namespace b { static const uint twice = 2; }

template<class T> struct Trait { static const uint value = 1; };
static const uint used = Trait<int>::value;
template<> struct Trait<int> {}; //~ error: `Trait` is already used with these arguments
template<> struct Trait<float> {};
template<> struct Trait<float> {}; //~ error: `Trait` is defined twice

template<class T> uint part(T t) { return 1; }
template<class T> uint part<Trait<T> >(Trait<T> t) { return 2; } //~ error: cannot be partially specialized

uint tie(int x) { return 1; }
uint tie(uint x) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    early((int)1);
    Derived<int> d;
    d.get();
    {
        using namespace a;
        using namespace b;
        uint x = twice; //~ error: `twice` is ambiguous
    }
    uint y = inner; //~ error: cannot find variable `inner`
    tie(1.5f); //~ error: this call of `tie` is ambiguous
    y = uint(uint2(1, 2)); //~ error: `uint` needs 1 component
    //~ help: the cast `(uint)`
    float2x2 m = float2x2((float3x3)1); //~ error: `float2x2` needs 4 components
}
