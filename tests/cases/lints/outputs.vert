#version 450
layout(location = 0) in vec3 position;
layout(location = 0) out vec2 uv; //~ warning: the output `uv` is never written
layout(location = 1) out vec4 color; //~ warning: the output `color.w` is never written
layout(location = 2) out Surface { vec3 normal; vec3 tangent; } surface; //~ warning: `surface.tangent` is never
layout(location = 4) out float fog;
out gl_PerVertex { vec4 gl_Position; float gl_PointSize; };
void mist() { fog = position.z; }
void main() {
    gl_Position = vec4(position, 1);
    if (position.z < 0.0) return;
    color.rgb = position;
    surface.normal = position;
    mist();
}
