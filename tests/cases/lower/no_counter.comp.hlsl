[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<uint> list;
    list.IncrementCounter(); //~ error: no buffer that has a counter reaches this
}
