#version 450
// Reading `gl_SampleID` makes the shader run for each sample, and `under` stays in the layout.
//@ has -O: OpLoad %int %gl_SampleID
//@ has -O: Binding 0
//@ lacks -O: Binding 1
//@ 2 -O: OpStore
layout(binding = 0) uniform sampler2D under;
layout(binding = 1) uniform sampler2D unseen;
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
void main() {
    int index = gl_SampleID;
    vec4 unused = texture(unseen, tint.xy);
    color = vec4(0);
    color = texture(under, tint.xy);
    color = tint;
    color *= 2.0;
}
