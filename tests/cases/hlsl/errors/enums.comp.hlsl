enum Color { RED, GREEN };
enum Shape { ROUND };
enum class Side { Left, Right };
enum Real : float { HALF }; //~ error: an enum must be an integer
struct Tile { Color color; int size; };

void paint(Color c) {}
void count(out int n) { n = 0; }

[numthreads(1, 1, 1)]
void main() {
    Color c = 1; //~ error: cannot convert `int` to `Color`
    //~ help: cast it: `(Color)`
    c = ROUND; //~ error: cannot convert `Shape` to `Color`
    c = c + 1; //~ error: cannot convert `int` to `Color`
    c++; //~ error: cannot apply `++` to `Color`
    c += 1; //~ error: cannot apply `+=`
    paint(0); //~ error: `paint` does not take `(int)`
    count(c); //~ error: `count` does not take `(Color)`
    Tile tile = { 1, 2 }; //~ error: cannot convert `int` to `Color`
    int n = Side::Left; //~ error: cannot convert `Side` to `int`
    n = Side::Left == 1; //~ error: cannot apply `==`
    if (Side::Right) {} //~ error: cannot convert `Side` to `bool`
    n = c.x; //~ error: `Color` has no member `x`
}
