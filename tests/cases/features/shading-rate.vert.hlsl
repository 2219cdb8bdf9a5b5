//@ target: vulkan1.1
// needs: primitiveFragmentShadingRate VK_KHR_create_renderpass2 VK_KHR_fragment_shading_rate
float4 main(out uint rate : SV_ShadingRate) : SV_Position {
    rate = 1;
    return 0;
}
