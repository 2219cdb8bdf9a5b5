void main() {} //~ error: has no `#version`
