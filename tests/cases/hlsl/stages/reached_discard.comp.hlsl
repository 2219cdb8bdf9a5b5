[numthreads(1, 1, 1)] void main(uint index : SV_GroupIndex) {
    if (index > 0) discard; //~ error: a compute shader has nothing to discard
}
