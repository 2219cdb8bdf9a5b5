shader_macro::shader_pipeline!(mod vulkan = ["shaders/smooth.vert", "shaders/flat.frag"]);
shader_macro::shader_pipeline!(mod wgpu = ["shaders/smooth.vert", "shaders/flat.frag"], target = "wgpu");

fn main() {}
