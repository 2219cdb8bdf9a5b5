#version 450
uniform sampler2D wood; //~ error: `wood` has no binding
                        //~ help: `auto_bind`
in vec2 uv; //~ error: `uv` has no location
layout(location = 0) out vec4 color;
void main() { color = texture(wood, uv); }
