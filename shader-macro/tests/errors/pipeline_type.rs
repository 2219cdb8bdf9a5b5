shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/type.frag"]);

fn main() {}
