// Neither is a special case of the other, however much more one of them says.
template<class T> struct Box {};
template<bool B> struct If {};
template<> struct If<true> { using type = void; };

template<class A, class B> struct Sides { static const int v = 0; };
template<class T, class B> struct Sides<Box<Box<T> >, B> { static const int v = 1; };
template<class A, class T> struct Sides<A, Box<T> > { static const int v = 2; };
static const int sides = Sides<Box<Box<int> >, Box<int> >::v; //~ error: two specializations fit

template<class T, class = void> struct Guard { static const int v = 0; };
template<class T> struct Guard<T, typename If<sizeof(T) == 8>::type> { static const int v = 1; };
template<class T> struct Guard<vector<T, 2>, void> { static const int v = 2; };
static const int guard = Guard<int2>::v; //~ error: two specializations fit

[numthreads(1, 1, 1)]
void main() {}
