[WaveSize(32)] //~ warning: is ignored
[numthreads(8, 1, 128)] //~ warning: at most 64 threads along Z
void main() {}
