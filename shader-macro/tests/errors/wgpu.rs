shader_macro::shader_module!(mod combined = "shaders/binding_kind.frag", wgpu, target = "vulkan1.1");

fn main() {}
