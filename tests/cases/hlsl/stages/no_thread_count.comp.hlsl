void main() {} //~ warning: has no `[numthreads(..)]`
