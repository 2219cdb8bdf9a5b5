layout(set = 0, binding = 3) buffer Values { float values[]; };
layout(push_constant) uniform Scale { vec3 unused; float factor; };
