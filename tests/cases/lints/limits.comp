#version 450
//@ flags: -Wbeyond_guaranteed_limit
layout(local_size_x = 256) in;
shared float tile[4096];
shared float more; //~ warning: needs 16388 bytes of shared memory
layout(push_constant) uniform Pushed { mat4 a, b; vec4 c; } pushed; //~ warning: needs 144 bytes of push constants
layout(set = 4, binding = 0) uniform Lights { vec4 all[1025]; } lights; //~ warning: needs 5 descriptor sets
                                                                        //~^ warning: bytes in a uniform buffer
layout(binding = 0) buffer Data { float x; } data[5]; //~ warning: needs 5 storage buffers
layout(binding = 1) uniform sampler2D maps[16];
void main() { //~ warning: needs 256 invocations in a workgroup
    data[0].x = tile[0] + more + pushed.c.x + lights.all[0].x + textureLod(maps[0], vec2(0), 0.0).x;
}
