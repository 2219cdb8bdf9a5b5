shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/push_constants.frag"]);

fn main() {}
