struct Base {
    uint open;
    void set() { open = 1; }
    uint get() { return open + secret; }
    void write() const { open = 2; } //~ error: cannot write to `open`, which is constant in a `const` method
    void call() const { get(); set(); } //~ error: a `const` method cannot call one that changes the object
    struct Inner { uint peek() { return LIMIT; } };
protected:
    uint guarded;
private:
    uint secret;
    static const uint LIMIT = 4;
    typedef uint Word;
    void hide() {}
};

struct Derived : Base {
    uint both() { return guarded + secret; } //~ error: `secret` is a private member of `Base`
};

struct Other { int x; };
struct Both : Other, Base {}; //~ error: only one base
struct Bits { uint none : 0; }; //~ error: needs at least one bit
struct Preset { uint x = 1; }; //~ warning: the initialiser of a field is ignored
struct Copy { void operator=(Copy other) {} }; //~ error: `=` cannot be overloaded
void Other::missing() {} //~ error: is not declared with these parameters

ConstantBuffer<Base> settings;

[numthreads(1, 1, 1)]
void main() {
    Derived d;
    d.guarded = 1; //~ error: `guarded` is a protected member of `Base`
    d.hide(); //~ error: `hide` is a private member
    Base::Word w; //~ error: `Word` is a private member
    w = Base::LIMIT; //~ error: `LIMIT` is a private member
    w = Base::open; //~ error: `open` needs an object
    settings.set(); //~ warning: `settings` cannot be changed, so this method works on a copy
}
