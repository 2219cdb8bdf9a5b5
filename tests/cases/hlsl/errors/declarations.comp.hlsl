const float gravity = 9.8; //~ warning: `gravity` is a uniform, and its initialiser is ignored
//~ help: write `static const`
float scale = 1; //~ warning: the initialiser of a uniform is ignored
groupshared uint total = 0; //~ warning: the initialiser of a shared variable is ignored
[[vk::constant_id(0)]] static const int fixed = 1; //~ error: a specialization constant cannot be `static`
[[vk::constant_id(1)]] const int bare; //~ error: needs a default value
[[vk::constant_id(2)]] const int varying = scale; //~ error: must be a constant
static float16_t small; //~ error: needs 16-bit types
static float open[]; //~ error: the array `open` needs a size
static float inner[2][]; //~ error: only an array's first size
static float none[0]; //~ error: must be at least 1
static float negative[-1]; //~ error: must not be negative
static float huge[65536][65536]; //~ error: this type is too large
struct Announced;
static Announced announced; //~ error: `Announced` is not defined at this point
static_assert(sizeof(int) == 2, "short"); //~ error: static assertion failed: short

void gap(int a = 1, int b) {} //~ error: this parameter needs a default
void twice(int a = 1);
void twice(int a = 2) {} //~ error: default is given twice
int result();
float result(); //~ error: differ only in their results
template<class T> namespace space {} //~ error: a template must declare one

Texture2D picture;

[numthreads(1, 1, 1)]
void main() {
    auto nothing; //~ error: needs an initialiser
    uint size = sizeof(picture); //~ error: has no size
    size(); //~ error: cannot call a value of type `uint`
    size = gap; //~ error: is a function, not a value
    size = 1 + { 2 }; //~ error: a list in braces needs a type
    size = size[0]; //~ error: cannot index `uint`
    size = ((float2x2)0)._m22; //~ error: is not a swizzle of this matrix
    bool flag = true;
    flag += 1; //~ error: cannot apply `+=`
    switch (size) {
        size = 1; //~ warning: before the first label
    case 1:
    case 1: //~ error: the same label twice
        continue; //~ error: `continue` outside a loop
    }
    case 2: //~ error: must stand directly in a `switch`
    return 1; //~ error: a `void` function cannot return a value
}
