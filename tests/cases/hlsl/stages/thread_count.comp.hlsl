//@ variant: -DSIZE=32,33,1
//@ variant: -DSIZE=8,0,1
//@ variant: -DSIZE=65536,65536,1
[numthreads(SIZE)] //~ error: must have 1 to 1024 threads
void main() {}
