void main(out float depth : SV_DepthGreaterEqual) {
    // DepthLess
    vk::ext_execution_mode(15);
    depth = 1;
}
//@ error: these two settings exclude each other
