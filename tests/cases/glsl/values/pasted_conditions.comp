#version 450
//@ expect 0: 7 9 15
#define LEVEL_SHADOW 2
#define LEVEL_FOG 0
#define LEVEL(effect) (LEVEL_##effect)
#define HERE(unused) __LINE__
layout(binding = 0) buffer Out { int shadow, fog, line; };
void main() {
#if LEVEL(SHADOW) > 1 && !LEVEL(FOG)
    shadow = 7;
#endif
#if LEVEL(FOG)
#elif LEVEL(SHADOW) == 2
    fog = 9, line = HERE(
        0);
#endif
}
