#version 460
//@ target: vulkan1.1
// needs: shaderMaximalReconvergence shaderTerminateInvocation VK_KHR_shader_maximal_reconvergence
// needs: VK_KHR_shader_terminate_invocation
// unnoticed: shaderMaximalReconvergence shaderTerminateInvocation
#extension GL_EXT_terminate_invocation : require
#extension GL_EXT_maximal_reconvergence : require
void main() [[maximally_reconverges]] { terminateInvocation; }
