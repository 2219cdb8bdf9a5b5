struct Vertex { float4 position : SV_Position; float2 uv : TEXCOORD; };
Vertex main(float4 position : POSITION, out float fog : FOG) { //~ warning: the output `fog` is never written
    Vertex vertex;
    vertex.position = position;
    return vertex; //~ warning: the output `vertex.uv` is never written
}
