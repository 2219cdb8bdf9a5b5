struct Pair { int a, b; };
template<class T> struct Deeper { T inner[1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1]; }; //~ error: nested too deeply
static Deeper<Deeper<int> > deep;

template<class T> uint twice(T x) { return 1; }
template<> uint twice(int a, int b) { return 2; } //~ error: no template of `twice` has this signature

template<class A, class B> struct Either { static const uint value = 0; };
template<class A> struct Either<A, int> { static const uint value = 1; };
template<class B> struct Either<int, B> { static const uint value = 2; };

uint bare() { return; } //~ error: this `return` needs a value
uint announced();
uint again(uint x) { return again(x); } //~ error: `again` is recursive

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float sized[id]; //~ error: must be a constant integer
    float2 two = 0;
    id = two.z; //~ error: `z` is not a swizzle of this value
    id = Pair; //~ error: `Pair` is not a value
    id = Either<int, int>::value; //~ error: two specializations fit equally well
    (Pair)(Texture2D)id; //~ error: cannot cast `uint` to `Texture2D<float4>`
    (float[2048][1024])id; //~ error: too many components
    vk::ext_execution_mode(); //~ error: takes at least 1 argument
    announced(); //~ error: `announced` is called but never defined
    again(1);
}
