#version 450
#extension GL_EXT_buffer_reference_uvec2 : require

const mat2x3 COLUMNS = mat2x3(1, 2, 3, 4, 5, 6);
const float NEVER = 1.0 / 0.0;
#ifdef FOG
const int SAMPLES = 8;
const int FOG_STEPS = 2;
#else
const int SAMPLES = 4;
#endif

struct Light { float weights[2]; };
struct Plain { vec4 color; };
layout(binding = 0) uniform Few { Light few; Plain one; };
layout(binding = 1) buffer Many { Plain other; uvec2 address; Light many[]; };
layout(buffer_reference) buffer Far { uint value; };

void main() { many[0] = few; other = one; Far(address).value = SAMPLES; }
