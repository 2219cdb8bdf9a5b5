#version 460
//@ target: vulkan1.3
// needs: shaderDemoteToHelperInvocation
#extension GL_EXT_demote_to_helper_invocation : require
void main() { demote; }
