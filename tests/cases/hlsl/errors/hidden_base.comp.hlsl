struct Base { int count; };
struct Open : public Base {};
struct Closed : private Base {}; //~ error: a base cannot be `private`
//~ help: remove the word
struct Guarded : protected Base {}; //~ error: a base cannot be `protected`

[numthreads(1, 1, 1)]
void main() {}
