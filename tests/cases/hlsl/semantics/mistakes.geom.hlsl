struct Corner {
    float4 place : SV_Position;
    uint primitive : SV_PrimitiveID; //~ error: cannot be part of an input vertex
};
struct Point { float4 place : SV_Position; };
[maxvertexcount(1)]
float main( //~ warning: goes nowhere
    triangle Corner corners[2], //~ error: must be an array of length 3
    float scale : SCALE, //~ error: cannot be an input beside the vertices
    inout PointStream<Point> points,
    inout LineStream<Point> lines //~ error: must have one topology
) {
    return 0;
}
