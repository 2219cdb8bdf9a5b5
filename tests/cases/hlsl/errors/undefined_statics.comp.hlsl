template<class T> struct Limits { static const T most; static const T least; static const T unused; };
template<class T> const T Limits<T>::least = 1;
struct Counts { static uint taken; static uint given; };
uint Counts::given;
RWStructuredBuffer<uint> data;

uint never_called() { return Limits<uint>::unused; }

[numthreads(1, 1, 1)]
void main() {
    data[0] = Limits<uint>::most; //~ error: `Limits<uint>::most` is declared, but never defined
    data[1] = Counts::taken; //~ error: `Counts::taken` is declared, but never defined
    data[2] = Limits<uint>::least + Counts::given + sizeof(Limits<uint>::unused);
}
