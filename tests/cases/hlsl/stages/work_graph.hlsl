[shader("node")] //~ error: Vulkan has no stage `node`
void main() {}
