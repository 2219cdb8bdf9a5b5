void bump(inout uint value) {
    InterlockedAdd(value, 1); //~ error: needs memory that other invocations can see
}

[numthreads(1, 1, 1)]
void main() {
    uint own = 0;
    bump(own);
}
