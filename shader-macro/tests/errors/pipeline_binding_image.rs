shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/binding_image.frag"]);

fn main() {}
