// Calls and members that no argument bears on are checked, even without an instance.
struct Light { float3 color; float power(float at) { return at; } };
void mix(int a, float b) {}
void mix(float a, int b) {}
Texture2D<float> map;

template<class T> void unused(T item, Light light) {
    mix(1.0f, 1.0f); //~ error: this call of `mix` is ambiguous
    mix(item, 1.0f);
    Light other = item;
    item += other.colour; //~ error: no member `colour`
    item += light.power(light); //~ error: `power` does not take
    item += light.power(item) + item.colour + map.mips[item][uint2(0, 0)];
}

[numthreads(1, 1, 1)]
void main() {}
