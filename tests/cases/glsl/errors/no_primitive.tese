#version 450 //~ error: needs a line such as `layout(triangles) in;`
void main() {}
