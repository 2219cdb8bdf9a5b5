#version 450
#extension GL_EXT_nonuniform_qualifier : require
//@ target: vulkan1.2
layout(binding = 0) uniform texture2D maps[];
layout(binding = 1) uniform sampler smoothly;
layout(binding = 2) buffer List { uint word; } lists[4];
layout(location = 0) flat in int id;
layout(location = 0) out vec4 color;
void pick(nonuniformEXT out int picked) { picked = id; }
void main() {
    int picked;
    pick(picked);
    lists[picked].word = 1u;
    color = texture(sampler2D(maps[id], smoothly), vec2(0)); //~ warning: this index of a descriptor varies
                                                             //~ help: nonuniformEXT
    lists[id].word = 0u; //~ warning: this index of a descriptor varies
    color += texture(nonuniformEXT(sampler2D(maps[id], smoothly)), vec2(0));
    nonuniformEXT int marked = id;
    color += texture(sampler2D(maps[marked], smoothly), vec2(0));
    float weights[2] = float[](1.0, 2.0);
    color *= weights[id];
}
