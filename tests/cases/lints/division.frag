#version 450
layout(location = 0) out float x;
void main() {
#define TAPS 5
#define ONE 1
    x = 1 / 2; //~ warning: `1 / 2` divides integers, and gives 0 where a float is used
                //~ help: write `1.0 / 2`
    x += 4 / 3 * 3.14; //~ warning: `4 / 3` divides integers, and gives 1
    x += pow(x, -1 / 3); //~ warning: `-1 / 3` divides
    x += ONE / TAPS; //~ warning: `1 / 5` divides
    x += TAPS / 2;
    x += 4 / 2 + 1.0 / 3;
    int whole = 7 / 2;
    x += whole / 2;
}
