// Names that no argument could give a meaning are mistakes, even without an instance.
namespace lib { static const uint limit = 4; }
struct Plain { uint inherited; };

template<class T, int N = missing_default> //~ error: cannot find variable `missing_default`
struct Box {
    uint early() { return late + N + lib::limit + T::anything + by_argument(item); }
    flaot typo; //~ error: cannot find type `flaot`
    T item;
    uint late;
};

template<class T> struct Derived : Plain { uint get() { return inherited; } };

template<class T> T sum(T items[2]) {
    T total = RAY_FLAG_NONE;
    for (int i = 0; i < 2; i++) { total += items[i].field; }
    total += i; //~ error: cannot find variable `i`
    total += lib::limt; //~ error: `lib` has no member `limt`
    total += nothing(); //~ error: cannot find function `nothing`
    return total + below; //~ error: cannot find variable `below`
}
static const uint below = 1;

[numthreads(1, 1, 1)]
void main() {}
