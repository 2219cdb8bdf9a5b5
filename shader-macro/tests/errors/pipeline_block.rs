shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/block.frag"]);

fn main() {}
