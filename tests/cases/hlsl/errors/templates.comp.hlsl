template <typename T> int idOf(T thing) {
    return thing.id; //~ error: has no member `id`
    //~ note: in `idOf<Nameless>`, which is needed here
}
template <typename T> T larger(T a, T b) { return a > b ? a : b; }
template <int N> struct Sized { static_assert(N > 0, "no elements"); }; //~ error: static assertion failed: no elements
struct Nameless { int x; };

[numthreads(1, 1, 1)]
void main() {
    Nameless thing;
    idOf(thing);
    larger(1u, thing); //~ error: `larger`
    Sized<0> empty;
    Sized<int> wrong; //~ error: needs a number, not `int`
    Sized<1, 2> many; //~ error: takes 1 template argument
}
