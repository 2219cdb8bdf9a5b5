[maxvertexcount(1)]
void main(point float4 place[1] : SV_Position) {} //~ error: needs an input primitive and an output stream
