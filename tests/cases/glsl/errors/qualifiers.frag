#version 450
layout(locaton = 0) in vec4 a; //~ error: `locaton` is no layout qualifier
//~ help: did you mean `location`?
layout(location = 1) in int b; //~ error: cannot be interpolated
layout(location = 2) flat smooth in vec4 c; //~ error: `smooth` cannot be added to `flat`
layout(location = 3, binding = 0) in vec4 d; //~ error: `binding` cannot be used on an input variable
layout(location = 4, component = 2) in vec3 e; //~ error: cannot start at component 2
layout(location = 5) in bool f; //~ error: cannot have the type `bool`
layout(location = 0) out mat2 g; //~ error: output cannot have the type `mat2`
layout(location = 2) flat out vec4 h; //~ error: `flat` cannot be used on this output
layout(location) out vec4 i; //~ error: `location` needs a number
layout(local_size_x = 1) in; //~ error: cannot be used in a fragment shader
uniform float loose; //~ error: no uniforms outside blocks
layout(binding = 0) uniform image2D j; //~ error: needs a format
layout(binding = 1, r32ui) uniform image2D k; //~ error: `r32ui` cannot be used on the type `image2D`
layout(binding = 2) uniform subpassInput l; //~ error: input_attachment_index
sampler2D m; //~ error: only a uniform or a parameter
varying vec4 n; //~ error: has no `varying`
readonly float o; //~ error: `readonly` cannot be used on the type `float`
layout(constant_id = 0) const vec2 p = vec2(0); //~ error: must be a scalar
const vec4 copied = gl_FragCoord; //~ error: needs a constant value
void main() {
    uniform sampler2D q; //~ error: only stand outside functions
    const float r; //~ error: needs a value
    gl_FragColor = vec4(0); //~ error: part of OpenGL
    float gl_Mine; //~ error: are reserved
}
