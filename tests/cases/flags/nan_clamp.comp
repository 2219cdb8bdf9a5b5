#version 450
//@ flags: -fnan-clamp
//@ buffer 0: nan 1.0 2.0
//@ expect 0: nan 1.0 2.0 1.0 2.0 1.0
//@ has: NMin
//@ has: NMax
//@ has: NClamp
layout(binding = 0) buffer Data { float nan, low, high, least, most, clamped; };

void main() {
    least = min(nan, low);
    most = max(nan, high);
    clamped = clamp(nan, low, high);
}
