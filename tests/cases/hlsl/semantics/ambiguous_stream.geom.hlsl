struct Point { float size : SIZE; };
void put(inout PointStream<Point> stream) {
    stream.Append((Point)0); //~ error: cannot tell which stream this is
}
[maxvertexcount(1)]
void main(point Point given[1], inout PointStream<Point> a, inout PointStream<Point> b) { put(b); }
