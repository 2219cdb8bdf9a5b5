#version 450
//@ variant: --target-env=vulkan1.0
//@ variant: --target-env=vulkan1.0 -g
//@ variant: --target-env=vulkan1.1
//@ variant: --target-env=vulkan1.1 --target-spv=spv1.1
//@ variant: --target-env=vulkan1.1 --target-spv=spv1.2
//@ variant: --target-env=vulkan1.2 --target-spv=spv1.4
//@ variant: --target-env=vulkan1.2
//@ variant: --target-env=vulkan1.3
//@ variant: --target-env=vulkan1.4 -g
//@ has: OpExecutionMode %main DepthReplacing
//@ has: OpExecutionMode %main DepthGreater
//@ has: OpDecorate %gl_PrimitiveID Flat
#extension GL_EXT_control_flow_attributes2 : require
layout(binding = 0) uniform samplerBuffer texels;
layout(binding = 1) buffer Data { float values[]; };
layout(depth_greater) out float gl_FragDepth;
void main() {
    [[unroll, dependency_length(2), max_iterations(8)]] for (int i = 0; i < values.length(); i++) {
        if (gl_HelperInvocation) discard;
        gl_FragDepth = texelFetch(texels, gl_PrimitiveID).x + textureSize(texels);
    }
}
