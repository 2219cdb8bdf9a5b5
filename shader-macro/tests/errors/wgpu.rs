shader_macro::shader_module!(mod combined = "shaders/combined.frag", wgpu, target = "vulkan1.1");

fn main() {}
