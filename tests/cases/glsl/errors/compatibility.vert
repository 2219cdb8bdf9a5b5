#version 450 compatibility //~ error: no compatibility profile
void main() {}
