shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/length.frag"]);

fn main() {}
