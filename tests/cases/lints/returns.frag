#version 450
layout(location = 0) out vec4 color;
float lone(float d) { if (d > 1.0) return 0.0; } //~ warning: `lone` can reach its end without a `return`
float looped(int n) { for (int i = 0; i < n; i++) return 1.0; } //~ warning: `looped` can reach
float broken(int n) { switch (n) { case 0: break; default: return 1.0; } } //~ warning: `broken` can reach
float partial(int n) { switch (n) { case 0: return 0.0; case 1: return 1.0; } } //~ warning: `partial` can reach
float both(float d) { if (d > 1.0) return 0.0; else return 1.0; }
float cased(int n) { switch (n) { case 0: case 1: return 0.0; default: return 1.0; } }
float endless(int n) { while (true) { if (n-- < 0) return 1.0; } }
float once() { do { return 1.0; } while (false); }
float killed(float d) { if (d > 0.0) return d; discard; }
void main() { color = vec4(0); }
