#version 450
layout(binding = 0) buffer Data { float x; uint y; };
void main() {
    x = 16777217; //~ warning: changes 16777217 to 16777216.0
    x = float(16777217);
    y = uint(2.5);
    y = -1;
}
