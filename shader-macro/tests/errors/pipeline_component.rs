shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/component.frag"]);

fn main() {}
