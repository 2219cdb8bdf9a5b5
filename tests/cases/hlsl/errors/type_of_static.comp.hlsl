struct Limits { static float far; static int steps[2]; };
uint Limits::far = 20; //~ error: the type in this member's definition must be `float`
int Limits::steps[] = { 1, 2 };
[numthreads(1, 1, 1)] void main() {
    inline float near = 0; //~ warning: `inline`
}
