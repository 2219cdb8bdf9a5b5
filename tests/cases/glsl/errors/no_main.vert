#version 450 //~ error: no function `main`
void mian() {}
