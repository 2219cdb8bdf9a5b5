#version 450
// naga cannot write `inverse` for Metal or Direct3D.
//@ target: wgpu
//@ lacks: MatrixInverse
//@ buffer 0: 2.0 1.0 0.0 3.0  1.0 3.0 2.0 0.0  0.0 -1.0 1.0 2.0  4.0 0.0 1.0 1.0
//@ expect 1: 0.013514 -0.054054 -0.148649 0.256757  0.202703 0.189189 -0.22973 -0.148649  -0.310811 0.243243 0.418919 0.094595  0.256757 -0.027027 0.175676 -0.121622   0.555556 -0.111111 0.222222 0.0  -0.111111 0.222222 -0.444444 0.0  -0.111111 0.222222 0.555556 0.0  0.0 0.0 0.0 1.0   2.0 -1.0  -3.0 2.0
//@ tolerance: 0.0001
layout(binding = 0) readonly buffer Input { mat4 m; };
layout(binding = 1) buffer Output { mat4 four; mat4 three; mat2 two; };
void main() {
    four = inverse(m);
    three = mat4(inverse(mat3(m)));
    two = inverse(mat2(m[0].xy, m[1].yz));
}
