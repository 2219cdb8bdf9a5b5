#version 460
// It needs nothing.
layout(location = 0) out vec4 color;
layout(binding = 0) buffer Data { uint hits; };
// Neither the buffer that may be written nor the function is used.
float precisely(float x) { hits++; return float(double(x) / 3.0lf); }
void main() { color = vec4(1); }
