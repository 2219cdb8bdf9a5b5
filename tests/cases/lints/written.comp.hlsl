RWStructuredBuffer<float> data;
struct Sum {
    float total; uint count;
    void reset() { total = 0; count = 0; }
    void add(float x) { total += x; }
};
struct Flags { uint a : 4; uint b : 4; };
void split(float x, out float whole, out float part) { whole = floor(x); } //~ warning: `out` parameter `part` is never written
void tint(out float4 c) { c.rgb = 1; } //~ warning: `c.w` is never written
void early(float x, out float r) { if (x < 0) return; r = x; } //~ warning: `r` is not written on every path
void lone(float x, out float r) { if (x > 0) r = x; } //~ warning: `r` is not written on every path
void adds(out float r) { r += 1; } //~ warning: `r` is read before it is written
void ladder(int x, out float r) { if (x == 0) r = 0; else if (x == 1) r = 1; }
void halves(float x, out float r) { if (x > 0) r = 1; if (x <= 0) r = 0; }
void told(float x, out bool ok, out float r) { ok = x > 0; if (ok) r = x; }
void fills(out float r[4]) { for (int i = 0; i < 4; i++) r[i] = i; }
template <typename T> T same() { T t; return t; } //~ warning: `t` is read before
[numthreads(1, 1, 1)] void main() {
    Sum good, bad;
    good.reset();
    good.add(1);
    bad.add(1); //~ warning: `bad.total` is read before
    Flags flags;
    flags.a = 1;
    float s, c;
    sincos(data[0], s, c);
    uint count, stride;
    data.GetDimensions(count, stride);
    data[0] = good.total + flags.a + s + c + count + same<float>() + same<int>();
}
