#version 300 es
//@ flags: -R -fauto-bind-uniforms -fauto-map-locations
//@ has: BuiltIn VertexIndex
//@ has: OpMemberName %gl_DefaultUniformBlock 1 "lights_0_power"
//@ has: OpDecorate %lights_1_map Binding
struct Light { sampler2D map; float power; };
uniform mat4 model;
uniform Light lights[2];
in vec4 position;
out float shared;
// Later versions have this built in.
int bitCount(int bits) { return bits & 1; }
void main() {
    gl_Position = model * position;
    shared = float(bitCount(gl_VertexID + gl_InstanceID));
    shared += texture(lights[1].map, vec2(0)).x * lights[1].power;
}
