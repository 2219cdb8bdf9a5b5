[shader("pixel")] //~ error: this is a fragment shader
[outputcontrolpoints(3)]
[outputtopology("triangle_cw")]
void main() {} //~ error: needs `[patchconstantfunc(..)]`
