#version 450
//@ error: expected `}`, found the end of the file
void main() {
