//@ flags: -Wpedantic
#include "include/offers.h"
Texture2D used : register(t0);
Texture2D spare : register(t1); //~ warning: the resource `spare` is never used
cbuffer Idle : register(b2) { float4 nothing; }; //~ warning: the resource `Idle` is never used
static const int SIZE = 2;
static float stored;
static const int SPARE = 3; //~ warning: the variable `SPARE` is never used
cbuffer Busy : register(b3) { float gain; float padding; };
float helper() { return 1; } //~ warning: the function `helper` is never called
template <typename T> T same(T t) { return t; }
float4 other(float4 position : POSITION) : SV_Position { return position; }
float4 main() : SV_Target {
    float row[SIZE] = { 0, 1 };
    float4 dropped = 1; //~ warning: the variable `dropped` is never used
    float _meant = 0;
    stored = 1;
    return used[uint2(0, 0)] * same(row[1]) * gain;
}
