#version 450
//@ error: no closing `*/`
void main() {} /*
