template<int N> struct Up { static const uint value = Up<N + 1>::value; }; //~ error: templates are nested too deeply

[numthreads(Up<0>::value, 1, 1)]
void main() {}
