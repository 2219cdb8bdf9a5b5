enum Mode { A, B };
static const bool ALWAYS = true;

uint endless(uint x) { while (true) { if (x > 1) return 1; x++; } }
uint covered(Mode x) { switch (x) { case A: return 1; case B: return 2; } }
uint defaulted(uint x) { switch (x) { case 0: default: return 2; } }
uint constant(uint x) { if (x > 1 || ALWAYS) return 1; }
uint chosen() { switch (1) { case 0: break; case 1: return 1; } }
uint once(uint x) { do { return 1; } while (x); }
template<class T> T unused(T x) { if (x > 1) return 1; }

uint branch(uint x) { if (x > 3) return 1; else if (x <= 3) return 2; } //~ error: `branch` can end without returning
uint broken(uint x) { for (;;) { if (x > 1) break; return 2; } } //~ error: can end without returning
uint partial(Mode x) { switch (x) { case A: return 1; } } //~ error: can end without returning
uint counted() { for (int i = 0; i < 2; i++) return 1; } //~ error: can end without returning
uint discarded(uint x) { if (x > 1) return 1; discard; } //~ error: can end without returning
template<class T> T used(T x) { if (x > 1) return 1; } //~ error: `used<uint>` can end without returning

float4 main() : SV_Target {
    used(1u);
} //~ error: `main` can end without returning
