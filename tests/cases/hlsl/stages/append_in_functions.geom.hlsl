//@ has: OpExecutionMode %main OutputTriangleStrip
//@ has: OpExecutionMode %main InputPoints
//@ 2: OpEmitVertex
//@ 1: OpEndPrimitive
//@ 2: OpStore %strip_uv
struct Corner { float4 clip : SV_Position; float2 uv : TEXCOORD0; };
struct Quad {
    Corner first;
    void begin(inout TriangleStream<Corner> to) { to.Append(first); }
};
template <typename Stream> void add(inout Stream to, Corner corner) { to.Append(corner); }
void finish(inout TriangleStream<Corner> to, Corner corner) {
    for (int i = 0; i < 3; i++) add(to, corner);
    to.RestartStrip();
}

[maxvertexcount(4)]
void main(point Corner sprite[1], inout TriangleStream<Corner> strip) {
    Quad quad = { sprite[0] };
    quad.begin(strip);
    finish(strip, sprite[0]);
}
