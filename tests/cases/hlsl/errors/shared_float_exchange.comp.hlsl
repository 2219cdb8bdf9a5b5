groupshared float total;
[numthreads(1, 1, 1)] void main() {
    InterlockedCompareStoreFloatBitwise(total, 0, 1); //~ error: only in a structured or byte-address buffer
}
