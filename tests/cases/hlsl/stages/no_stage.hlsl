//@ error: cannot tell which stage
void main() {}
