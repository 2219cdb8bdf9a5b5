#version 450
layout(binding = 0) buffer Data { uint kind, result; };
struct Pair { uint a, b; };
uint second(Pair pair) { return pair.b; }
uint through(Pair pair) { return second(pair); }
void skipped() {
    switch (kind) {
    case 0:
        uint first = 1;
        break;
    default:
        result = first; //~ warning: `first` is read before it is written
    }
}
void main() {
    skipped();
    Pair pair;
    pair.a = 1;
    result += through(pair); //~ warning: `pair.b` is read before it is written
}
