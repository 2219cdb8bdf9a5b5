#version 450
//@ target: wgpu
//@ lacks: PointSize
void main() {
    gl_Position = vec4(1);
    gl_PointSize = 4.0; //~ warning: a point is one pixel
}
