#version 450
// Reading `gl_SampleID` would shade each sample, and `DepthReplacing` would leave depth undefined.
//@ lacks: BuiltIn
//@ lacks: SampleRateShading
//@ lacks: DepthReplacing
layout(location = 0) out vec4 color;
void never() { gl_FragDepth = float(gl_SampleID); }
void main() { color = vec4(1); }
