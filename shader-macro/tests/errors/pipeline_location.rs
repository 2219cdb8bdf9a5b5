shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/location.frag"]);

fn main() {}
