//@ has: OpExecutionMode %main InputPoints
//@ has: OpExecutionMode %main OutputPoints
//@ has: OpDecorate %seconds_weight Stream 1
//@ 2: OpEmitStreamVertex
//@ 1: OpEndStreamPrimitive
struct First { float4 position : SV_Position; };
struct Second { float weight : WEIGHT; };

void record(inout PointStream<Second> stream, float weight) {
    Second second = { weight };
    stream.Append(second);
}

[maxvertexcount(2)]
void main(point First only[1], inout PointStream<First> firsts, inout PointStream<Second> seconds) {
    firsts.Append(only[0]);
    firsts.RestartStrip();
    record(seconds, 0.5);
}
