#version 450
#version 450 //~ error: must come first
#defin A //~ error: unknown directive `#defin`
#extension //~ error: expected the name of an extension
#undef A B //~ error: unexpected text after the directive
#error stop //~ error: #error stop
#warning mind //~ warning: #warning mind
#pragma shader_stage(vertex)
#pragma shader_stage(fragment) //~ error: names a second stage
#pragma shader_stage //~ error: needs a stage
#line -1 //~ error: a line number lies between
#endif //~ error: `#endif` without `#if`
#if 1 / 0 //~ error: division by zero
#else
#else //~ error: `#else` after `#else`
#endif
#define GL_MINE //~ error: is reserved
#define ONE 1
#define ONE 2 //~ error: defined again, differently
#define TWO(a, a) //~ error: two parameters named `a`
#define EDGE(a) ## a //~ error: needs a token on each side
#extension all : require //~ error: only be set to `warn` or `disable`
#extension GL_ACME_nothing : enable //~ warning: is not supported
// This line ends in a backslash. \
const int swallowed = 1;
//~^^ warning: swallows the next line
void main() {}
